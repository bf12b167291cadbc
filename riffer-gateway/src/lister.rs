//! Asks the server for its tools, unseen by the client.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use memchr::memmem::{self, Finder};
use serde::Serialize;

use crate::catalog::{Catalog, Version};
use crate::log::warn;
use crate::message::{ClientMeta, id_key, without_byte_order_mark};
use crate::pipe::{MAX_LINE, Writer};
use crate::tools::{Page, Tools};

/// How long calls wait for a listing. It goes on without them, for the sake of later calls.
const HOLD: Duration = Duration::from_secs(5);
/// The same while the server has written nothing. Without a handshake, the first call also waits for it to start.
const HOLD_AT_START: Duration = Duration::from_secs(10);
/// How long a listing may take, and how long none is tried after one that had no end.
const TIMEOUT: Duration = Duration::from_secs(30);
const MAX_PAGES: usize = 1000;
/// How often a list is asked for if it changes meanwhile.
const ATTEMPTS: usize = 3;
const UNPOISONED: &str = "nothing panics while it holds the lock";

pub struct Lister {
    catalog: Arc<Catalog>,
    to_server: Arc<Writer>,
    /// A random word in each of the gateway's ids, which no client can know, not even another gateway.
    token: String,
    token_finder: Finder<'static>,
    requests: AtomicU64,
    server_has_written: AtomicBool,
    awaited: Mutex<Option<Awaited>>,
    /// The latest listing.
    listing: Mutex<Option<Listing>>,
    listing_ended: Condvar,
}

/// The request that has no answer yet.
struct Awaited {
    id: String,
    result: Sender<Option<String>>,
}

enum Listing {
    Running {
        since: Instant,
    },
    /// Its outcome stands for the calls that arrived before `until`, unless the list has changed since.
    Ended {
        tools: Option<Arc<Tools>>,
        until: Instant,
        version: Version,
    },
}

#[derive(Serialize)]
struct ListParams<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    cursor: Option<String>,
    #[serde(rename = "_meta", skip_serializing_if = "Option::is_none")]
    meta: Option<&'a ClientMeta>,
}

enum ListError {
    NoAnswer,
    NoList,
    Endless,
    Changing,
}

impl Lister {
    pub fn new(catalog: Arc<Catalog>, to_server: Arc<Writer>) -> Self {
        let token = format!("{:016x}", RandomState::new().hash_one(std::process::id()));
        Self {
            catalog,
            to_server,
            token_finder: Finder::new(&token).into_owned(),
            token,
            requests: AtomicU64::new(0),
            server_has_written: AtomicBool::new(false),
            awaited: Mutex::new(None),
            listing: Mutex::new(None),
            listing_ended: Condvar::new(),
        }
    }

    /// The whole list, fresh enough for a call that came at `arrived`. `None` if listing fails or is slow.
    pub fn list(
        self: &Arc<Self>,
        arrived: Instant,
        meta: Option<ClientMeta>,
    ) -> Option<Arc<Tools>> {
        let mut listing = self.listing.lock().expect(UNPOISONED);
        let since = match &*listing {
            Some(Listing::Running { since }) => *since,
            Some(Listing::Ended {
                tools,
                until,
                version,
            }) if arrived < *until && *version == self.catalog.version() => {
                return tools.clone();
            }
            _ => {
                let since = Instant::now();
                *listing = Some(Listing::Running { since });
                let lister = Arc::clone(self);
                thread::spawn(move || lister.run(since + TIMEOUT, meta.as_ref()));
                since
            }
        };
        let hold = if self.server_has_written.load(Ordering::Relaxed) {
            HOLD
        } else {
            HOLD_AT_START
        };
        let patience = hold.saturating_sub(since.elapsed());
        let is_running =
            |listing: &mut Option<Listing>| matches!(listing, Some(Listing::Running { .. }));
        let (listing, _) = self
            .listing_ended
            .wait_timeout_while(listing, patience, is_running)
            .expect(UNPOISONED);
        match &*listing {
            Some(Listing::Ended { tools, .. }) => tools.clone(),
            _ => None,
        }
    }

    pub fn server_wrote(&self) {
        self.server_has_written.store(true, Ordering::Relaxed);
    }

    /// Whether one of the gateway's own ids is anywhere in `text`.
    pub fn is_mentioned_in(&self, text: &[u8]) -> bool {
        self.token_finder.find(text).is_some()
    }

    /// Takes a response to one of the gateway's requests. A late or repeated one is dropped.
    pub fn receive(&self, id: &str, result: Option<&str>) {
        let id = id_key(id);
        if let Some(awaited) = self
            .awaited
            .lock()
            .expect(UNPOISONED)
            .take_if(|awaited| awaited.id == id)
        {
            _ = awaited.result.send(result.map(String::from));
        }
    }

    /// Takes a line that cannot be parsed. If it answers the open request, the listing fails at once.
    /// A server's note such as `got {"id": …}` is no answer.
    pub fn receive_unreadable(&self, line: &[u8]) {
        let has = |text: &str| memmem::find(line, text.as_bytes()).is_some();
        let answers = |awaited: &mut Awaited| {
            without_byte_order_mark(line).starts_with(b"{")
                && has(&awaited.id)
                && has(r#""result""#)
        };
        if let Some(awaited) = self.awaited.lock().expect(UNPOISONED).take_if(answers) {
            _ = awaited.result.send(None);
        }
    }

    fn run(&self, deadline: Instant, meta: Option<&ClientMeta>) {
        let ended = match self.update_catalog(deadline, meta) {
            Ok((tools, version)) => Listing::Ended {
                tools: Some(Arc::new(tools)),
                until: Instant::now(),
                version,
            },
            Err(error) => {
                warn(format_args!("cannot list the tools: {error}"));
                let pause = if matches!(error, ListError::Endless) {
                    TIMEOUT
                } else {
                    Duration::ZERO
                };
                Listing::Ended {
                    tools: None,
                    until: Instant::now() + pause,
                    version: self.catalog.version(),
                }
            }
        };
        *self.listing.lock().expect(UNPOISONED) = Some(ended);
        self.listing_ended.notify_all();
    }

    fn update_catalog(
        &self,
        deadline: Instant,
        meta: Option<&ClientMeta>,
    ) -> Result<(Tools, Version), ListError> {
        for _ in 0..ATTEMPTS {
            let version = self.catalog.version();
            let tools = self.fetch_pages(version, deadline, meta)?;
            if self.catalog.replace(&tools, version) {
                return Ok((tools, version));
            }
        }
        Err(ListError::Changing)
    }

    fn fetch_pages(
        &self,
        version: Version,
        deadline: Instant,
        meta: Option<&ClientMeta>,
    ) -> Result<Tools, ListError> {
        let mut tools = Tools::default();
        let mut params = ListParams { cursor: None, meta };
        let mut bytes = 0;
        for _ in 0..MAX_PAGES {
            let result = self.request(&params, deadline)?;
            let page = Page::parse(&result).ok_or(ListError::NoList)?;
            tools.add(&page);
            self.catalog.extend(&page, version);
            bytes += result.len();
            match page.next_cursor {
                None => return Ok(tools),
                cursor if cursor == params.cursor || bytes > MAX_LINE => break,
                cursor => params.cursor = cursor,
            }
        }
        Err(ListError::Endless)
    }

    fn request(&self, params: &ListParams<'_>, deadline: Instant) -> Result<String, ListError> {
        let number = self.requests.fetch_add(1, Ordering::Relaxed);
        let id = format!("\"riffer-gateway-{}-{number}\"", self.token);
        let params = serde_json::to_string(params).expect("its keys are strings");
        let line = format!(
            "{{\"jsonrpc\":\"2.0\",\"id\":{id},\"method\":\"tools/list\",\"params\":{params}}}\n"
        );

        let (sender, result) = mpsc::channel();
        *self.awaited.lock().expect(UNPOISONED) = Some(Awaited {
            id: id.clone(),
            result: sender,
        });
        self.to_server
            .write(line.as_bytes())
            .map_err(|_| ListError::NoAnswer)?;
        let patience = deadline.saturating_duration_since(Instant::now());
        let Ok(result) = result.recv_timeout(patience) else {
            self.cancel(&id);
            return Err(ListError::NoAnswer);
        };
        result.ok_or(ListError::NoList)
    }

    /// Lets the server stop its work on a request that is given up.
    fn cancel(&self, id: &str) {
        let line = format!(
            "{{\"jsonrpc\":\"2.0\",\"method\":\"notifications/cancelled\",\"params\":{{\"requestId\":{id}}}}}\n"
        );
        _ = self.to_server.write(line.as_bytes());
    }
}

impl fmt::Display for ListError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoAnswer => "the server did not answer",
            Self::NoList => "the server's answer is no list",
            Self::Endless => "the list has no end",
            Self::Changing => "the list keeps changing",
        })
    }
}
