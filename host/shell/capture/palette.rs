//! Picks a GIF frame's colours.
//!
//! The quantiser that comes with `gif` is made for photographs, and shifts flat colours a little, differently in each
//! frame, which shows as flicker and trails. This one keeps splitting the group of colours that has the most error,
//! so a colour that covers much of the screen soon has an entry of its own.

use rustc_hash::FxHashMap;

/// One entry of 256 is left for transparency.
const COLORS: usize = 255;

/// At most 255 colours, and which of them stands for each colour that was seen.
pub struct Palette {
    colors: Vec<[u8; 3]>,
    indices: FxHashMap<u32, u8>,
}

/// Colours with their pixel counts, which share one entry.
struct Group {
    members: Vec<(u32, u32)>,
    mean: [f64; 3],
    /// The channel that varies most, and its squared error over all the pixels.
    widest: (usize, f64),
}

fn channel(color: u32, index: usize) -> f64 {
    f64::from(color.to_be_bytes()[index + 1])
}

impl Group {
    fn new(members: Vec<(u32, u32)>) -> Group {
        let sum = |term: &dyn Fn(u32) -> f64| -> f64 {
            members.iter().map(|&(color, count)| term(color) * f64::from(count)).sum()
        };
        let pixels = sum(&|_| 1.0);
        let mean = [0, 1, 2].map(|index| sum(&|color| channel(color, index)) / pixels);
        let errors = [0, 1, 2].map(|index| (index, sum(&|color| (channel(color, index) - mean[index]).powi(2))));
        let widest = errors.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        Group { members, mean, widest }
    }
}

impl Palette {
    /// The palette for `pixels`. Up to 255 distinct colours are kept exactly.
    pub fn of(pixels: impl Iterator<Item = u32>) -> Palette {
        let mut counts = FxHashMap::<u32, u32>::default();
        pixels.for_each(|color| *counts.entry(color).or_default() += 1);
        let mut groups = vec![Group::new(counts.into_iter().collect())];
        while groups.len() < COLORS {
            let splittable = (0..groups.len()).filter(|&index| groups[index].widest.1 > 0.0);
            let Some(worst) = splittable.max_by(|&a, &b| groups[a].widest.1.total_cmp(&groups[b].widest.1)) else {
                break;
            };
            let Group { members, mean, widest: (along, _) } = groups.swap_remove(worst);
            let (low, high) = members.into_iter().partition(|&(color, _)| channel(color, along) < mean[along]);
            groups.extend([Group::new(low), Group::new(high)]);
        }
        let entries = groups.iter().zip(0..=u8::MAX);
        Palette {
            colors: groups.iter().map(|group| group.mean.map(|value| value.round() as u8)).collect(),
            indices: entries
                .flat_map(|(group, index)| group.members.iter().map(move |&(color, _)| (color, index)))
                .collect(),
        }
    }

    /// The entries, as red, green and blue.
    pub fn colors(&self) -> &[[u8; 3]] {
        &self.colors
    }

    /// The entry for one of the pixels that the palette was made of.
    pub fn index_of(&self, color: u32) -> u8 {
        self.indices[&color]
    }
}
