//! Draws compile time against executed instructions, as SVG.

/// A compiler, with both figures as multiples of mcc's. One whose code does not run has only a time.
pub struct Point {
    pub name: &'static str,
    pub time: f64,
    pub executed: Option<f64>,
}

const LEFT: f64 = 70.0;
const RIGHT: f64 = 620.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 320.0;

pub fn draw(points: &[Point]) -> String {
    let slowest = points.iter().map(|point| point.time).fold(10.0, f64::max) * 2.5;
    let fastest = points.iter().map(|point| point.time).fold(1.0, f64::min) / 1.5;
    let most = (points.iter().filter_map(|point| point.executed).fold(1.0, f64::max) * 2.0).ceil() / 2.0 + 0.25;
    let x = |time: f64| (LEFT + (RIGHT - LEFT) * (time / fastest).ln() / (slowest / fastest).ln()).round();
    let y = |executed: f64| (BOTTOM - (BOTTOM - TOP) * executed / most).round();
    let line = |x1: f64, y1: f64, x2: f64, y2: f64, style: &str| format!("<path d='M{x1} {y1}L{x2} {y2}' {style}/>");
    let text = |x: f64, y: f64, anchor: &str, words: &str| {
        format!("<text x='{x}' y='{y}' text-anchor='{anchor}'>{words}</text>")
    };

    let mut parts = vec![
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 640 375' font-family='sans-serif' font-size='13'>".into(),
        "<rect width='640' height='375' fill='white'/>".into(),
        text((LEFT + RIGHT) / 2.0, BOTTOM + 42.0, "middle", "Compile time (mcc = 1; less is better)"),
        format!(
            "<g transform='rotate(-90)'>{}</g>",
            text(-(TOP + BOTTOM) / 2.0, 20.0, "middle", "Executed instructions (mcc = 1)")
        ),
    ];
    for tick in [1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0].into_iter().filter(|&tick| tick < slowest) {
        parts.push(line(x(tick), TOP, x(tick), BOTTOM, "stroke='#ddd'"));
        parts.push(text(x(tick), BOTTOM + 18.0, "middle", &tick.to_string()));
    }
    for tick in (0..).map(|step| f64::from(step) / 2.0).take_while(|&tick| tick < most) {
        parts.push(line(LEFT, y(tick), RIGHT, y(tick), "stroke='#ddd'"));
        parts.push(text(LEFT - 8.0, y(tick) + 4.0, "end", &tick.to_string()));
    }
    for &Point { name, time, executed } in points {
        let colour = if name == "mcc" { "#d1495b" } else { "#30638e" };
        parts.push(match executed {
            Some(executed) => format!("<circle cx='{}' cy='{}' r='5' fill='{colour}'/>", x(time), y(executed)),
            None => line(x(time), TOP, x(time), BOTTOM, &format!("stroke='{colour}' stroke-dasharray='4'")),
        });
        let is_in_the_way = |other: &Point| {
            let level =
                executed.is_some_and(|own| other.executed.is_none_or(|theirs| (y(theirs) - y(own)).abs() < 20.0));
            level && (1.0..80.0).contains(&(x(other.time) - x(time)))
        };
        let (shift, anchor) = if points.iter().any(is_in_the_way) { (-9.0, "end") } else { (9.0, "start") };
        parts.push(text(x(time) + shift, executed.map_or(TOP + 14.0, y) - 4.0, anchor, name));
    }
    parts.join("\n") + "\n</svg>\n"
}
