//! A drawing as SVG.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use life_domain::Densities;

use crate::drawing::{Anchor, Colour, Drawing, Shape};

impl Drawing<'_> {
    /// # Errors
    /// When `out` fails.
    pub fn write_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        write(self, out)
    }
}

fn write(drawing: &Drawing, out: &mut dyn Write) -> io::Result<()> {
    let Drawing { width, height, .. } = *drawing;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="12" shape-rendering="crispEdges">"#
    )?;
    if let Some(title) = drawing.title {
        writeln!(out, "<title>{}</title>", escaped(title))?;
    }
    let background = Shape::Rectangle { x: 0, y: 0, width, height, colour: Colour::BACKGROUND };
    [&background]
        .into_iter()
        .chain(&drawing.shapes)
        .try_for_each(|shape| write_shape(shape, out))?;
    writeln!(out, "</svg>")
}

fn write_shape(shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    match *shape {
        Shape::Cells { densities, side, ref colours } if side == 1 || is_shaded(densities) => {
            write_raster(densities, side, colours, out)
        }
        Shape::Cells { densities, side, ref colours } => {
            paths(densities, colours).into_iter().try_for_each(|(colour, path)| {
                writeln!(
                    out,
                    r#"<path transform="scale({side})" fill="{}" d="{path}"/>"#,
                    hex(colour)
                )
            })
        }
        Shape::Rectangle { x, y, width, height, colour } => {
            writeln!(
                out,
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{}"/>"#,
                hex(colour)
            )
        }
        Shape::Curve(ref points) => {
            // A lone point shows as a dot only if the line has two ends.
            let ends = points.iter().chain(points.first().filter(|_| points.len() == 1));
            let points: Vec<_> = ends.map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
            writeln!(
                out,
                r#"<polyline fill="none" stroke="{}" stroke-width="2" stroke-linejoin="round" stroke-linecap="round" shape-rendering="auto" points="{}"/>"#,
                hex(Colour::LIFE),
                points.join(" ")
            )
        }
        Shape::Text { x, y, anchor, colour, ref text } => {
            let anchor = match anchor {
                Anchor::Start => "start",
                Anchor::Middle => "middle",
                Anchor::End => "end",
            };
            let (baseline, fill) = (y + 4, hex(colour));
            writeln!(
                out,
                r#"<text x="{x}" y="{baseline}" text-anchor="{anchor}" fill="{fill}">{}</text>"#,
                escaped(text)
            )
        }
    }
}

fn is_shaded(densities: &Densities) -> bool {
    densities.shades.iter().any(|shade| (1..u8::MAX).contains(shade))
}

/// Outlines of cells that are no larger than pixels would take megabytes, and show nothing more.
fn write_raster(
    densities: &Densities,
    side: usize,
    colours: &[Colour; 256],
    out: &mut dyn Write,
) -> io::Result<()> {
    let Densities { width, height, .. } = *densities;
    let shapes = vec![Shape::Cells { densities, side: 1, colours: Box::new(*colours) }];
    let mut png = Vec::new();
    Drawing { width, height, title: None, shapes }.write_png(&mut png)?;
    writeln!(
        out,
        r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" width="{}" height="{}" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>"#,
        width * side,
        height * side,
        BASE64_STANDARD.encode(png)
    )
}

/// For each colour, a path with a rectangle for each run of it.
fn paths(densities: &Densities, colours: &[Colour; 256]) -> BTreeMap<Colour, String> {
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    let colour = |shade: &u8| colours[usize::from(*shade)];
    for (y, row) in densities.shades.chunks(densities.width).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|one, other| colour(one) == colour(other)) {
            if run[0] != 0 {
                // Writing to a string cannot fail.
                let _ = write!(
                    paths.entry(colour(&run[0])).or_default(),
                    "M{x} {y}h{0}v1h-{0}z",
                    run.len()
                );
            }
            x += run.len();
        }
    }
    paths
}

fn hex(colour: Colour) -> String {
    let [red, green, blue] = colour.rgb();
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
