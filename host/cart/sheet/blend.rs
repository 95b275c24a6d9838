//! Aseprite's blend modes. They are those of CSS and three more, with Aseprite's own rounding.

/// Not premultiplied.
pub type Rgba = [u8; 4];

/// How many there are. A file names one by its number.
pub const MODES: usize = 19;

/// The product of two bytes that stand for 0 to 1.
pub fn multiply(a: i32, b: i32) -> i32 {
    let product = a * b + 0x80;
    ((product >> 8) + product) >> 8
}

fn divide(a: i32, b: i32) -> i32 {
    match a {
        0 => 0,
        _ if a >= b => 255,
        _ => (a * 255 + b / 2) / b,
    }
}

/// `above`, faded by `opacity`, laid over `below`.
#[inline]
pub fn blend(mode: usize, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let alpha = multiply(above[3].into(), opacity.into());
    match (alpha, below[3]) {
        (0, _) => below,
        (_, 0) => [above[0], above[1], above[2], alpha as u8],
        (255, _) if mode == 0 => above,
        _ if mode == 0 => over(below, channels(above), alpha),
        // The mode counts for as much as there is below to blend with.
        (_, below_alpha) => {
            let (plain, mixed) = (over(below, channels(above), alpha), over(below, mix(mode, below, above), alpha));
            towards(towards(plain, mixed, below_alpha.into()), mixed, multiply(below_alpha.into(), alpha))
        }
    }
}

fn channels([red, green, blue, _]: Rgba) -> [i32; 3] {
    [red, green, blue].map(i32::from)
}

fn over(below: Rgba, color: [i32; 3], alpha: i32) -> Rgba {
    let total = alpha + i32::from(below[3]) - multiply(below[3].into(), alpha);
    let part = |index: usize| i32::from(below[index]) + (color[index] - i32::from(below[index])) * alpha / total;
    [part(0), part(1), part(2), total].map(|part| part as u8)
}

fn towards(from: Rgba, to: Rgba, amount: i32) -> Rgba {
    std::array::from_fn(|index| {
        (i32::from(from[index]) + multiply(i32::from(to[index]) - i32::from(from[index]), amount)) as u8
    })
}

fn mix(mode: usize, below: Rgba, above: Rgba) -> [i32; 3] {
    let (below, above) = (channels(below), channels(above));
    let each = |mix: fn(i32, i32) -> i32| std::array::from_fn(|index| mix(below[index], above[index]));
    let [under, over] = [below, above].map(|color| color.map(|part| f64::from(part) / 255.0));
    match mode {
        1 => each(multiply),
        2 => each(screen),
        3 => each(|below, above| hard_light(above, below)), // Overlay
        4 => each(i32::min),                                // Darken
        5 => each(i32::max),                                // Lighten
        6 => each(|below, above| divide(below, 255 - above)), // Colour dodge
        7 => each(|below, above| 255 - divide(255 - below, above)), // Colour burn
        8 => each(hard_light),
        9 => std::array::from_fn(|index| (soft_light(under[index], over[index]) * 255.0 + 0.5) as i32),
        10 => each(|below, above| (below - above).abs()), // Difference
        11 => each(|below, above| below + above - 2 * multiply(below, above)), // Exclusion
        12 => with_luminosity(with_saturation(over, under), under), // Hue
        13 => with_luminosity(with_saturation(under, over), under), // Saturation
        14 => with_luminosity(over, under),               // Colour
        15 => with_luminosity(under, over),               // Luminosity
        16 => each(|below, above| (below + above).min(255)), // Addition
        17 => each(|below, above| (below - above).max(0)), // Subtract
        _ => each(divide),
    }
}

fn screen(below: i32, above: i32) -> i32 {
    below + above - multiply(below, above)
}

fn hard_light(below: i32, above: i32) -> i32 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, 2 * above - 255) }
}

fn soft_light(below: f64, above: f64) -> f64 {
    let lifted = if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    if above <= 0.5 {
        below - (1.0 - 2.0 * above) * below * (1.0 - below)
    } else {
        below + (2.0 * above - 1.0) * (lifted - below)
    }
}

fn extremes([red, green, blue]: [f64; 3]) -> (f64, f64) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn luminosity([red, green, blue]: [f64; 3]) -> f64 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

fn with_saturation(color: [f64; 3], model: [f64; 3]) -> [f64; 3] {
    let ((least, most), (model_least, model_most)) = (extremes(color), extremes(model));
    color.map(|part| if most > least { (part - least) * (model_most - model_least) / (most - least) } else { 0.0 })
}

fn with_luminosity(color: [f64; 3], model: [f64; 3]) -> [i32; 3] {
    let shift = luminosity(model) - luminosity(color);
    let color = color.map(|part| part + shift);
    let (grey, (least, most)) = (luminosity(color), extremes(color));
    color.map(|part| {
        let part = if least < 0.0 { grey + (part - grey) * grey / (grey - least) } else { part };
        let part = if most > 1.0 { grey + (part - grey) * (1.0 - grey) / (most - grey) } else { part };
        ((part * 255.0) as i32).clamp(0, 255)
    })
}
