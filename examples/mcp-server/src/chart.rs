//! Draws a bar chart.

const HEIGHT: usize = 100;
/// The width of a bar with the gap before it.
const STEP: usize = 30;
const GAP: usize = 10;

/// A PNG with a black bar for each value.
pub fn bars(values: &[usize]) -> Result<Vec<u8>, png::EncodingError> {
    let width = values.len() * STEP + GAP;
    let largest = values.iter().copied().fold(1, usize::max);
    let mut pixels = vec![u8::MAX; width * HEIGHT];
    for (bar, value) in values.iter().enumerate() {
        let rows = pixels.chunks_mut(width).rev();
        for row in rows.take(value * HEIGHT / largest) {
            row[bar * STEP + GAP..(bar + 1) * STEP].fill(0);
        }
    }

    let mut image = Vec::new();
    let mut writer = png::Encoder::new(&mut image, width as u32, HEIGHT as u32).write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(image)
}
