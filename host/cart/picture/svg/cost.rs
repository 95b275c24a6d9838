//! Estimates the memory and the time that resvg would take to draw a tree.
//!
//! A group with an opacity, a clip, a mask or a filter is drawn on a layer of its own, and layers inside layers all exist
//! at once. Time is counted in steps, each about a nanosecond. They are counted and not timed, so a picture that loads on
//! one machine loads on all.

use resvg::tiny_skia::{Rect, Transform};
use resvg::usvg::filtra_types::Primitive;
use resvg::usvg::{ClipPath, Group, ImageKind, Mask, Node, Paint, Path, Tree, filter::Filter};

use crate::machine::limits::{MIB, SIDE_PIXELS};

const MOST_LAYER_BYTES: usize = 640 * MIB;
const MOST_STEPS: f64 = 1e10;

// Steps for one pixel.
const PLAIN_FILL: f64 = 0.25;
const SHADED_FILL: f64 = 4.0;
const LAYER: f64 = 12.0;
const FILTER: f64 = 20.0;
const EDGE: f64 = 30.0;
/// Steps for one line or curve of an outline.
const SEGMENT: f64 = 300.0;

pub fn check(tree: &Tree, transform: Transform, width: u32, height: u32) -> Result<(), String> {
    let size = (width.into(), height.into());
    Estimate { steps: 0.0, picture: size }.children(tree.root(), transform, Surface { size, layer_pixels: 0.0 })
}

struct Estimate {
    steps: f64,
    picture: (f64, f64),
}

/// What is being drawn on.
#[derive(Clone, Copy)]
struct Surface {
    size: (f64, f64),
    /// Of all the layers that exist meanwhile.
    layer_pixels: f64,
}

/// The size of `bounds` on the screen, up to `most`.
fn extent(bounds: Option<Rect>, transform: Transform, most: (f64, f64)) -> (f64, f64) {
    let bounds = bounds.and_then(|bounds| bounds.transform(transform));
    let side = |length: f32, most: f64| (f64::from(length) + 1.0).min(most);
    bounds.map_or((0.0, 0.0), |bounds| (side(bounds.width(), most.0), side(bounds.height(), most.1)))
}

fn scale_of(transform: Transform) -> f64 {
    let (across, down) = transform.get_scale();
    across.max(down).into()
}

impl Estimate {
    fn spend(&mut self, steps: f64) -> Result<(), String> {
        // An infinite size times nothing is NaN, which `max` leaves out.
        self.steps += steps.max(0.0);
        if self.steps > MOST_STEPS {
            return Err(format!(
                "drawing the SVG would pass the limit of {} billion steps; load it at a smaller size, or save it as a PNG",
                MOST_STEPS / 1e9
            ));
        }
        Ok(())
    }

    /// A new layer of `size` over `under`, which takes as much memory as `copies` of it.
    fn layer(&mut self, under: Surface, size: (f64, f64), copies: f64) -> Result<Surface, String> {
        let layer_pixels = under.layer_pixels + size.0 * size.1 * copies;
        if layer_pixels * size_of::<u32>() as f64 > MOST_LAYER_BYTES as f64 {
            return Err(format!(
                "the SVG's opacities, clips, masks and filters would pass the limit of {} MiB for layers; load it at a \
                 smaller size, or save it as a PNG",
                MOST_LAYER_BYTES / MIB
            ));
        }
        self.spend(size.0 * size.1 * LAYER).map(|()| Surface { size, layer_pixels })
    }

    fn children(&mut self, group: &Group, transform: Transform, surface: Surface) -> Result<(), String> {
        group.children().iter().try_for_each(|node| match node {
            Node::Group(group) => self.group(group, transform, surface),
            Node::Text(text) => self.group(text.flattened(), transform, surface),
            Node::Path(path) => self.path(path, transform, surface),
            Node::Image(image) => {
                if let ImageKind::SVG(tree) = image.kind() {
                    let layer = self.layer(surface, surface.size, 1.0)?;
                    return self.children(tree.root(), transform, layer);
                }
                let (width, height) = extent(Some(image.bounding_box()), transform, surface.size);
                self.layer(surface, (image.size().width().into(), image.size().height().into()), 1.0)?;
                self.spend(width * height * FILTER)
            }
        })
    }

    fn group(&mut self, group: &Group, outer: Transform, surface: Surface) -> Result<(), String> {
        let transform = outer.pre_concat(group.transform());
        if !group.should_isolate() {
            return self.children(group, transform, surface);
        }
        // A filter may bring in what lies outside the picture, from up to twice its size away.
        let reach = (5.0 * self.picture.0.max(surface.size.0), 5.0 * self.picture.1.max(surface.size.1));
        let most = if group.filters().is_empty() { surface.size } else { reach };
        let size = extent(group.layer_bounding_box().map(|bounds| bounds.to_rect()), transform, most);
        let layer = self.layer(surface, size, 1.0)?;
        self.children(group, transform, layer)?;
        group.filters().iter().try_for_each(|filter| self.filter(filter, transform, layer))?;
        group.clip_path().map_or(Ok(()), |clip| self.clip(clip, transform, layer))?;
        group.mask().map_or(Ok(()), |mask| self.mask(mask, transform, layer))
    }

    fn clip(&mut self, clip: &ClipPath, transform: Transform, surface: Surface) -> Result<(), String> {
        let layer = self.layer(surface, surface.size, 1.25)?;
        self.clip_shapes(clip.root(), transform.pre_concat(clip.transform()), layer)?;
        clip.clip_path().map_or(Ok(()), |next| self.clip(next, transform, layer))
    }

    /// Inside a clip, a shape with a clip of its own gets a whole layer, however small it is.
    fn clip_shapes(&mut self, shapes: &Group, outer: Transform, surface: Surface) -> Result<(), String> {
        shapes.children().iter().try_for_each(|node| match node {
            Node::Group(group) => {
                let transform = outer.pre_concat(group.transform());
                let Some(clip) = group.clip_path() else { return self.clip_shapes(group, transform, surface) };
                let layer = self.layer(surface, surface.size, 1.0)?;
                self.clip_shapes(group, transform, layer).and_then(|()| self.clip(clip, transform, layer))
            }
            Node::Text(text) => self.clip_shapes(text.flattened(), outer, surface),
            Node::Path(path) => self.path(path, outer, surface),
            Node::Image(_) => Ok(()),
        })
    }

    fn mask(&mut self, mask: &Mask, transform: Transform, surface: Surface) -> Result<(), String> {
        let layer = self.layer(surface, surface.size, 1.25)?;
        self.children(mask.root(), transform, layer)?;
        mask.mask().map_or(Ok(()), |next| self.mask(next, transform, layer))
    }

    fn filter(&mut self, filter: &Filter, transform: Transform, surface: Surface) -> Result<(), String> {
        // A result is kept until its last use, and each primitive but a merge uses up two at most.
        let waiting = filter.nodes().iter().map(|node| node.inputs.len().saturating_sub(1)).sum::<usize>();
        let layer = self.layer(surface, surface.size, 2.0 + waiting as f64)?;
        for node in filter.nodes() {
            let weight = match &node.primitive {
                Primitive::ConvolveMatrix(matrix) => matrix.kernel.len() as f64 / 4.0,
                Primitive::Turbulence(noise) => 2.0 * f64::from(noise.num_octaves),
                Primitive::Image(root) => self.children(root, transform, layer).map(|()| 1.0)?,
                _ => node.inputs.len() as f64,
            };
            self.spend(layer.size.0 * layer.size.1 * FILTER * weight.max(1.0))?;
        }
        Ok(())
    }

    fn path(&mut self, path: &Path, transform: Transform, surface: Surface) -> Result<(), String> {
        let (points, scale) = (path.data().points(), scale_of(transform));
        let sides = || points.windows(2).map(|ends| f64::from(ends[0].distance(ends[1])));
        let edge_pixels: f64 = sides().map(|side| (side * scale).min(surface.size.0 + surface.size.1)).sum();
        let (width, height) = extent(path.stroke_bounding_box(), transform, surface.size);
        let outline = edge_pixels * EDGE + points.len() as f64 * SEGMENT;
        if let Some(fill) = path.fill() {
            self.spend(outline)?;
            self.paint(fill.paint(), width * height, transform, surface)?;
        }
        if let Some(stroke) = path.stroke() {
            // tiny-skia gives up on a path with more dashes than this.
            const MOST_DASHES: f64 = 1e6;
            let thickness = (f64::from(stroke.width().get()) * scale).min(width + height) + 1.0;
            let per_length = |dashes: &[f32]| dashes.len() as f64 / f64::from(dashes.iter().sum::<f32>());
            let dashes = stroke.dasharray().map_or(0.0, |dashes| sides().sum::<f64>() * per_length(dashes));
            self.spend(2.0 * outline + dashes.min(MOST_DASHES) * (SEGMENT + thickness * EDGE))?;
            self.paint(
                stroke.paint(),
                (width * height).min((edge_pixels + thickness) * thickness),
                transform,
                surface,
            )?;
        }
        Ok(())
    }

    fn paint(&mut self, paint: &Paint, pixels: f64, transform: Transform, surface: Surface) -> Result<(), String> {
        let per_pixel = match paint {
            Paint::Color(_) => PLAIN_FILL,
            Paint::LinearGradient(gradient) => SHADED_FILL + gradient.stops().len() as f64 / 8.0,
            Paint::RadialGradient(gradient) => SHADED_FILL + gradient.stops().len() as f64 / 8.0,
            Paint::Pattern(pattern) => {
                // resvg makes the whole of a tile for each shape, however little of it shows.
                let (across, down) = transform.pre_concat(pattern.transform()).get_scale();
                let size = (f64::from(pattern.rect().width() * across), f64::from(pattern.rect().height() * down));
                if size.0 * size.1 > f64::from(SIDE_PIXELS.pow(2)) {
                    let side = SIDE_PIXELS;
                    return Err(format!("a pattern in the SVG has a tile past the limit of {side} x {side} pixels"));
                }
                let tile = self.layer(surface, size, 1.0)?;
                self.children(pattern.root(), Transform::from_scale(across, down), tile)?;
                FILTER
            }
        };
        self.spend(pixels * per_pixel)
    }
}
