//! A drawing as SVG.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::canvas::tile_pixels;
use crate::drawing::{Anchor, Drawing, Shape};
use crate::palette::{Colour, Palette};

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
        .try_for_each(|shape| write_shape(shape, &drawing.palette, out))?;
    writeln!(out, "</svg>")
}

fn write_shape(shape: &Shape, palette: &Palette, out: &mut dyn Write) -> io::Result<()> {
    let hex = |colour| {
        let [red, green, blue] = palette.rgb(colour);
        format!("#{red:02x}{green:02x}{blue:02x}")
    };
    match *shape {
        Shape::Cells { x, y, ref dots, columns, side, is_shaded } if side == 1 || is_shaded => {
            write_raster((x, y), dots, columns, side, palette, out)
        }
        Shape::Cells { x, y, ref dots, columns, side, .. } => {
            paths(dots, columns).into_iter().try_for_each(|(colour, path)| {
                writeln!(
                    out,
                    r#"<path transform="translate({x} {y}) scale({side})" fill="{}" d="{path}"/>"#,
                    hex(colour)
                )
            })
        }
        Shape::Tiles { area: [x, y, width, height], ref dots, columns, placement, lines: None } => {
            let pixels = tile_pixels([width, height], dots, columns, placement, None);
            write_raster((x, y), &pixels, width, 1, palette, out)
        }
        Shape::Tiles {
            area: [x, y, width, height],
            ref dots,
            columns,
            placement,
            lines: Some(lines),
        } => {
            let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
            let is_seen = |&(_, &dot): &(usize, &Colour)| dot != Colour::BACKGROUND || dot != lines;
            for (index, &dot) in dots.iter().enumerate().filter(is_seen) {
                let corners =
                    placement.outline(index, columns).map(|[x, y]| format!("{x:.1} {y:.1}"));
                paths.entry(dot).or_default().extend([
                    "M",
                    &corners.collect::<Vec<_>>().join(" "),
                    "z",
                ]);
            }
            writeln!(
                out,
                r#"<svg x="{x}" y="{y}" width="{width}" height="{height}" stroke="{}" shape-rendering="auto">"#,
                hex(lines)
            )?;
            for (colour, path) in paths {
                writeln!(out, r#"<path fill="{}" d="{path}"/>"#, hex(colour))?;
            }
            writeln!(out, "</svg>")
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

/// Outlines of cells that are no larger than pixels would take megabytes, and show nothing more.
fn write_raster(
    (x, y): (usize, usize),
    dots: &[Colour],
    width: usize,
    side: usize,
    palette: &Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let height = dots.len() / width;
    let shapes = vec![Shape::Cells {
        x: 0,
        y: 0,
        dots: dots.into(),
        columns: width,
        side: 1,
        is_shaded: true,
    }];
    let mut png = Vec::new();
    Drawing { width, height, title: None, shapes, palette: palette.clone() }.write_png(&mut png)?;
    writeln!(
        out,
        r#"<image xmlns:xlink="http://www.w3.org/1999/xlink" x="{x}" y="{y}" width="{}" height="{}" style="image-rendering:pixelated" xlink:href="data:image/png;base64,{}"/>"#,
        width * side,
        height * side,
        BASE64_STANDARD.encode(png)
    )
}

/// For each colour, a path with a rectangle for each run of it.
fn paths(dots: &[Colour], columns: usize) -> BTreeMap<Colour, String> {
    let mut paths: BTreeMap<Colour, String> = BTreeMap::new();
    for (y, row) in dots.chunks(columns).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(PartialEq::eq) {
            if run[0] != Colour::BACKGROUND {
                // Writing to a string cannot fail.
                let _ = write!(paths.entry(run[0]).or_default(), "M{x} {y}h{0}v1h-{0}z", run.len());
            }
            x += run.len();
        }
    }
    paths
}

/// XML has no way at all to write most control characters.
fn escaped(text: &str) -> String {
    html_escape::encode_text(text).replace(
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'),
        "\u{fffd}",
    )
}
