//! A panel for each scene, with a curve for each method, on logarithmic axes that all panels share.

use super::Group;
use super::page::Curve;
use crate::publish::{svg, text, with_commas};

const WIDTH: f64 = 900.0;
const LEFT: f64 = 60.0;
const GUTTER: f64 = 44.0;
const TOP: f64 = 56.0;
const BOTTOM: f64 = 330.0;
const LEGEND_COLUMNS: usize = 4;

/// A volume has one colour, and is dashed where it stands alone.
fn style(method: &str) -> String {
    let colour = match method {
        "automatic" => "#222",
        "brute force" => "#999",
        _ if method.contains("oriented") => "#1a9850",
        _ if method.contains("circle") || method == "sweep" => "#d9722b",
        _ => "#2a78c5",
    };
    let dashes = if method.starts_with("one ") { "5 3" } else { "none" };
    format!("fill='none' stroke='{colour}' stroke-width='2' stroke-dasharray='{dashes}'")
}

pub fn plot(group: &Group, scenes: &[Vec<Curve>]) -> String {
    let decades = || scenes.iter().flatten().flat_map(|curve| &curve.times).map(|ns| ns.log10());
    let low = decades().fold(f64::MAX, f64::min).floor();
    let high = decades().fold(f64::MIN, f64::max).ceil();
    let y = |decade: f64| BOTTOM - (BOTTOM - TOP) * (decade - low) / (high - low);
    let (pitch, [counted, timed]) = ((WIDTH - LEFT) / scenes.len() as f64, group.axes);
    let share = |n: usize| (n as f64 / group.sizes[0] as f64).ln();
    let span = share(group.sizes[group.sizes.len() - 1]);

    let title = format!("The time of {timed}, by the number of {counted}");
    let mut elements = vec![text(WIDTH / 2.0, 20.0, "middle", &title)];
    for decade in low as u32..=high as u32 {
        let unit = ["ns", "µs", "ms", "s"][decade as usize / 3];
        let label = format!("{} {unit}", 10u32.pow(decade % 3));
        elements.push(text(LEFT - 8.0, y(decade.into()) + 4.0, "end", &label));
    }
    for (panel, ((scene, _), curves)) in group.scenes.iter().zip(scenes).enumerate() {
        let (left, width) = (LEFT + pitch * panel as f64, pitch - GUTTER);
        let x = |n: usize| left + width * share(n) / span;
        elements.push(text(left + width / 2.0, TOP - 10.0, "middle", scene));
        for level in (low as u32..=high as u32).map(|decade| y(decade.into())) {
            elements.push(format!("<path d='M{left} {level:.1}h{width}' stroke='#ddd'/>"));
        }
        for &n in group.sizes {
            elements.push(format!("<path d='M{:.1} {TOP}V{BOTTOM}' stroke='#ddd'/>", x(n)));
            elements.push(text(x(n), BOTTOM + 16.0, "middle", &with_commas(n)));
        }
        for Curve { method, times } in curves.iter().rev() {
            let point = |(&n, ns): (&usize, &f64)| format!("{:.1},{:.1} ", x(n), y(ns.log10()));
            let points: String = group.sizes.iter().zip(times).map(point).collect();
            elements.push(format!("<polyline points='{}' {}/>", points.trim_end(), style(method)));
        }
    }
    let rows = scenes[0].len().div_ceil(LEGEND_COLUMNS);
    for (index, Curve { method, .. }) in scenes[0].iter().enumerate() {
        let x = LEFT + (WIDTH - LEFT) * (index / rows) as f64 / LEGEND_COLUMNS as f64;
        let y = BOTTOM + 44.0 + 20.0 * (index % rows) as f64;
        elements.push(format!("<path d='M{x} {y}h29' {}/>", style(method)));
        elements.push(text(x + 36.0, y + 4.0, "start", method));
    }
    svg(WIDTH, BOTTOM + 44.0 + 20.0 * rows as f64, &elements)
}
