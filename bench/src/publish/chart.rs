//! A bar for each measured row, on a logarithmic axis, growing from the line of equal speed.

use super::Row;

const WIDTH: f64 = 760.0;
const PLOT_LEFT: f64 = 200.0;
const PLOT_RIGHT: f64 = 730.0;
const TOP: f64 = 56.0;
const ROW_HEIGHT: f64 = 20.0;
const FASTER: &str = "#2a78c5";
const SLOWER: &str = "#d9722b";

pub fn chart(rows: &[Row]) -> String {
    let bars: Vec<_> =
        rows.iter().filter_map(|row| Some((&row.label, row.standing.as_ref()?.ratio()))).collect();
    // The axis runs over whole doublings, with room for the longest bar's number.
    let doublings = || bars.iter().map(|(_, ratio)| ratio.log2());
    let low = doublings().fold(0.0, f64::min).floor();
    let high = (doublings().fold(0.0, f64::max) + 0.5).ceil();
    let x =
        |doublings: f64| PLOT_LEFT + (PLOT_RIGHT - PLOT_LEFT) * (doublings - low) / (high - low);
    let bottom = TOP + ROW_HEIGHT * bars.len() as f64;

    let mut elements = vec![text(
        WIDTH / 2.0,
        20.0,
        "middle",
        "How many times as fast as the fastest peer graze2d is",
    )];
    for tick in low as i32..=high as i32 {
        let (at, colour) = (x(tick.into()), if tick == 0 { "#222" } else { "#ddd" });
        elements.push(format!("<path d='M{at:.1} {}V{bottom}' stroke='{colour}'/>", TOP - 4.0));
        elements.push(text(at, TOP - 10.0, "middle", &format!("{}×", 2f64.powi(tick))));
    }
    for (index, (label, ratio)) in bars.iter().enumerate() {
        let middle = TOP + ROW_HEIGHT * (index as f64 + 0.5);
        let (start, end) = (x(0.0), x(ratio.log2()));
        let colour = if *ratio < 1.0 { SLOWER } else { FASTER };
        elements.push(format!(
            "<path d='M{start:.1} {middle}H{end:.1}' stroke='{colour}' stroke-width='13'/>"
        ));
        elements.push(text(PLOT_LEFT - 10.0, middle + 4.0, "end", label));
        elements.push(text(start.max(end) + 5.0, middle + 4.0, "start", &format!("{ratio:.2}")));
    }
    svg(WIDTH, bottom + 12.0, &elements)
}

pub fn svg(width: f64, height: f64, elements: &[String]) -> String {
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='{width}' height='{height}' font-family='sans-serif' font-size='12' fill='#222'>\n\
         <rect width='100%' height='100%' fill='#fff'/>\n{}\n</svg>\n",
        elements.join("\n")
    )
}

pub fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{words}</text>")
}
