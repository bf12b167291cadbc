//! A schema as the signature in feedback shows it.

use super::{ANY, Form, FormId, Model, Object, PlaceId};
use crate::error::{self, Issue, Parameter, Signed};
use crate::read::Others;
use crate::support::names::Names;

/// More branches or values than this never fit the line.
const MOST_SHOWN: usize = 500;

/// A place, and whether it may be left out, in which case it need not mention `null`.
type Later = (PlaceId, bool);
type Sketch<'a> = error::Sketch<'a, Later>;

impl Signed for Model {
    fn signature(&self, issues: &[Issue]) -> String {
        Sketch::Part((self.root, false)).render(issues, &|part| self.sketch_place(part))
    }
}

impl Model {
    fn sketch_place(&self, (id, is_optional): Later) -> Sketch<'_> {
        let place = &self.places[id];
        match place.forms[..] {
            _ if id == ANY => Sketch::Word("any"),
            [] => Sketch::Word(if place.takes_null { "null" } else { "never" }),
            _ => {
                let forms = place.forms.iter().take(MOST_SHOWN).map(|&form| self.sketch_form(form));
                Sketch::OneOf(forms.chain((place.takes_null && !is_optional).then_some(Sketch::Word("null"))).collect())
            }
        }
    }

    fn sketch_form(&self, form: FormId) -> Sketch<'_> {
        let part = |place: &PlaceId| Sketch::Part((*place, false));
        match &self.forms[form] {
            Form::Boolean => Sketch::Word("boolean"),
            Form::Number(numeric) => Sketch::Word(if numeric.is_integer { "integer" } else { "number" }),
            Form::Text(text) => match &text.names {
                Some(names) => Sketch::Names(names.names().take(MOST_SHOWN).collect()),
                None => Sketch::Word("string"),
            },
            Form::Array(array) if array.prefix.is_empty() => Sketch::List(part(&array.rest).into()),
            Form::Array(array) => Sketch::Tuple(array.prefix.iter().take(MOST_SHOWN).map(part).collect()),
            Form::Object(object) => sketch_object(object),
            Form::Tagged(tagged) => {
                Sketch::OneOf(tagged.objects.iter().take(MOST_SHOWN).map(|&form| self.sketch_form(form)).collect())
            }
            Form::Listed(_, listed) => {
                Sketch::OneOf(listed.texts.iter().take(MOST_SHOWN).map(|text| Sketch::Json(text)).collect())
            }
        }
    }
}

fn sketch_object(object: &Object) -> Sketch<'_> {
    let properties = object.names.names().zip(&object.properties).map(|(name, property)| {
        let is_required = property.is_required;
        Parameter { name, is_required, value: Sketch::Part((property.place, !is_required)) }
    });
    let shows_rest = object.others == Others::AllCollected && (object.rest != ANY || object.properties.is_empty());
    Sketch::Object(properties.collect(), shows_rest.then(|| Sketch::Part((object.rest, false)).into()))
}
