//! Measures what an SVG's references expand to, by walking it as usvg and resvg will.
//!
//! A `<use>`, a clip, a mask, a pattern and a filter stand for their content wherever they are named, and a marker does
//! so at each corner of a path. Ten levels of ten each make ten billion shapes out of one kilobyte.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::rc::Rc;

use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

use super::{colors, losses};
use crate::machine::limits::{FILE_BYTES, MIB, NESTING};

const MOST_ELEMENTS: f64 = 500_000.0;
/// usvg keeps an element's path or its embedded picture anew at each use.
const MOST_BYTES: f64 = FILE_BYTES as f64;
const MOST_LETTERS: f64 = 100_000.0;
/// For these, usvg's time grows as the square.
const LONGEST_TEXT: usize = 10_000;
const MOST_STOPS: usize = 10_000;
const MOST_RULES: usize = 20_000;
/// usvg shapes the whole of a text for each of its spans.
const MOST_SHAPED: f64 = 2_000_000.0;
const LONGEST_CHAIN: usize = 2 * NESTING;
/// A step is one look at an element by a selector, or one declaration given to an element.
const MOST_STYLE_STEPS: usize = 100_000_000;
const MOST_SELECTOR_STEPS: usize = 5_000;
/// Each selector of a rule gets its own copy of the declarations.
const MOST_DECLARATIONS: usize = 1_000_000;

/// The properties that can name another element. Children inherit the first [`INHERITED`].
const LINKS: [&str; 8] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end", "clip-path", "mask", "filter"];
const INHERITED: usize = 5;
const SHAPES: [&str; 10] =
    ["path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "text", "tspan", "textPath"];

/// What one file has come to so far, with the SVGs embedded in it.
#[derive(Default)]
pub struct Totals {
    elements: f64,
    bytes: f64,
    letters: f64,
    shaped: f64,
    style_steps: usize,
}

pub enum Excess {
    Nesting,
    /// The words for another limit.
    Other(String),
}

fn require(holds: bool, words: impl FnOnce() -> String) -> Result<(), Excess> {
    if holds { Ok(()) } else { Err(Excess::Other(words())) }
}

pub fn check(document: &Document, totals: &mut Totals) -> Result<(), Excess> {
    let elements = || document.descendants().filter(Node::is_element);
    if elements().any(|node| node.ancestors().nth(NESTING + 2).is_some()) {
        return Err(Excess::Nesting);
    }
    let texts: Vec<String> = elements().filter_map(colors::style_sheet).collect();
    let blocks = texts.iter().flat_map(|text| text.split('}')).filter_map(|block| block.split_once('{'));
    require(blocks.clone().count() <= MOST_RULES, || {
        format!("its style sheet passes the limit of {MOST_RULES} rules")
    })?;
    let copies = blocks.map(|(selectors, body)| selectors.split(',').count() as f64 * body.split(';').count() as f64);
    require(copies.sum::<f64>() <= MOST_DECLARATIONS as f64, || {
        format!("its style sheet has more than the limit of {MOST_DECLARATIONS} declarations")
    })?;
    let mut sheet = StyleSheet::new();
    texts.iter().for_each(|text| sheet.parse_more(text));
    check_style_steps(sheet.rules.len().saturating_mul(elements().count()))?;

    let mut ids: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for node in elements() {
        // Of several with one id, usvg takes the first for a `<use>` and the last for the rest.
        if let Some(named) = node.attribute("id").map(|id| ids.entry(id).or_default()) {
            named.truncate(1);
            named.push(node);
        }
    }
    let mut walk = Walk { ids, sheet, known: FxHashMap::default(), open: Vec::new(), totals };
    walk.visit(document.root_element(), &Default::default(), 1.0)
}

fn check_style_steps(steps: usize) -> Result<(), Excess> {
    require(steps <= MOST_STYLE_STEPS, || format!("its styles take more than the limit of {MOST_STYLE_STEPS} steps"))
}

/// What one element says by itself.
struct Facts<'a> {
    /// For each of [`LINKS`] that it sets, all that it might name, whichever declaration wins.
    links: [Option<Targets<'a>>; LINKS.len()],
    href: Vec<Node<'a, 'a>>,
    bytes: usize,
    style_steps: usize,
    corners: Cell<Option<usize>>,
}

type Targets<'a> = Rc<[Node<'a, 'a>]>;
type Inherited<'a> = [Option<Targets<'a>>; INHERITED];

struct Walk<'a> {
    ids: FxHashMap<&'a str, Vec<Node<'a, 'a>>>,
    sheet: StyleSheet<'a>,
    known: FxHashMap<Node<'a, 'a>, Rc<Facts<'a>>>,
    /// The elements that are being expanded. usvg ignores a reference back to one.
    open: Vec<Node<'a, 'a>>,
    totals: &'a mut Totals,
}

impl<'a> Walk<'a> {
    fn visit(&mut self, node: Node<'a, 'a>, outer: &Inherited<'a>, times: f64) -> Result<(), Excess> {
        let (name, facts) = (node.tag_name().name(), self.facts(node)?);
        self.count(node, &facts, times)?;
        if self.open.contains(&node) {
            return Ok(());
        }
        require(self.open.len() < LONGEST_CHAIN, || {
            format!("its references are nested deeper than the limit of {LONGEST_CHAIN}")
        })?;
        self.open.push(node);
        let inherited = std::array::from_fn(|index| facts.links[index].clone().or_else(|| outer[index].clone()));
        for child in node.children().filter(Node::is_element) {
            self.visit(child, &inherited, times)?;
        }
        for &target in facts.href.iter().filter(|_| name != "a") {
            if name == "use" { self.visit(target, &inherited, times) } else { self.follow(target, times) }?;
        }
        let painted = inherited.iter().map(|targets| targets.as_ref().filter(|_| SHAPES.contains(&name)));
        for (link, targets) in LINKS.into_iter().zip(painted.chain(facts.links[INHERITED..].iter().map(Option::as_ref)))
        {
            for &target in targets.into_iter().flat_map(|targets| targets.iter()) {
                let repeats = if link == "marker-mid" { corners(node, &facts) } else { 1 };
                self.follow(target, times * repeats as f64)?;
            }
        }
        self.open.pop();
        Ok(())
    }

    /// Visits an element that inherits from its own ancestors, and not from what names it.
    fn follow(&mut self, target: Node<'a, 'a>, times: f64) -> Result<(), Excess> {
        let mut inherited = Inherited::default();
        for ancestor in target.ancestors().skip(1).filter(Node::is_element) {
            for (nearest, own) in inherited.iter_mut().zip(&self.facts(ancestor)?.links) {
                *nearest = nearest.take().or_else(|| own.clone());
            }
        }
        self.visit(target, &inherited, times)
    }

    fn count(&mut self, node: Node, facts: &Facts, times: f64) -> Result<(), Excess> {
        let (name, totals) = (node.tag_name().name(), &mut *self.totals);
        let is_slight = matches!(name, "stop" | "linearGradient" | "radialGradient");
        totals.elements += times * if is_slight { 0.1 } else { 1.0 };
        totals.bytes += times * facts.bytes as f64;
        totals.style_steps += facts.style_steps;
        if name == "text" {
            let spans = || node.descendants().filter(Node::is_text).filter_map(|span| span.text()).map(str::trim);
            let letters: usize = spans().map(|span| span.chars().count()).sum();
            require(letters <= LONGEST_TEXT, || format!("one <text> passes the limit of {LONGEST_TEXT} characters"))?;
            totals.letters += times * letters as f64;
            totals.shaped += times * letters as f64 * spans().filter(|span| !span.is_empty()).count() as f64;
        } else if name.ends_with("Gradient") {
            let has_room = node.children().filter(Node::is_element).nth(MOST_STOPS).is_none();
            require(has_room, || format!("a gradient passes the limit of {MOST_STOPS} stops"))?;
        }
        let past = |limit: String| format!("with each reference counted in full, it passes the limit of {limit}");
        require(totals.elements <= MOST_ELEMENTS, || past(format!("{MOST_ELEMENTS} elements")))?;
        require(totals.bytes <= MOST_BYTES, || past(format!("{} MiB", FILE_BYTES / MIB)))?;
        require(totals.letters <= MOST_LETTERS, || past(format!("{MOST_LETTERS} characters of text")))?;
        require(totals.shaped <= MOST_SHAPED, || past(format!("{MOST_SHAPED} characters times spans")))?;
        check_style_steps(totals.style_steps)
    }

    fn facts(&mut self, node: Node<'a, 'a>) -> Result<Rc<Facts<'a>>, Excess> {
        if let Some(facts) = self.known.get(&node) {
            return Ok(facts.clone());
        }
        let mut declared: Vec<_> = node.attributes().map(|attribute| (attribute.name(), attribute.value())).collect();
        let mut style_steps = 0;
        for rule in &self.sheet.rules {
            let steps = Cell::new(0);
            if rule.selector.matches(&Counted { node, steps: &steps }) {
                declared.extend(rule.declarations.iter().map(|declaration| (declaration.name, declaration.value)));
            }
            require(steps.get() <= MOST_SELECTOR_STEPS, || {
                format!("a selector takes more than the limit of {MOST_SELECTOR_STEPS} steps to match an element")
            })?;
            style_steps += steps.get().max(1);
        }
        let bytes = declared.iter().map(|(_, value)| value.len()).sum();
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or(""));
        declared.extend(inline.map(|declaration| (declaration.name, declaration.value)));

        let links = LINKS.map(|link| {
            let sets = |name: &str| name == link || name == "marker" && link.starts_with(name);
            let mut values = declared.iter().filter(|(name, value)| sets(name) && *value != "inherit").peekable();
            values.peek()?;
            let urls = values.flat_map(|(_, value)| value.split("url(").skip(1));
            let ids: BTreeSet<_> = urls.filter_map(|url| url.split(')').next()).collect();
            Some(ids.into_iter().flat_map(|id| self.named(id)).copied().collect())
        });
        let hrefs = declared.iter().filter(|(name, value)| *name == "href" && value.trim_start().starts_with('#'));
        let href = hrefs.flat_map(|(_, link)| self.named(link)).copied().collect();
        let facts = Facts { links, href, bytes, style_steps: style_steps + declared.len(), corners: Cell::new(None) };
        Ok(self.known.entry(node).or_insert(Rc::new(facts)).clone())
    }

    fn named(&self, link: &str) -> &[Node<'a, 'a>] {
        let link = link.trim().trim_matches(['"', '\'']).trim();
        let id = link.strip_prefix('#').and_then(|id| id.split(' ').next());
        id.and_then(|id| self.ids.get(id)).map_or_else(
            || {
                losses::note(format!("it refers to \"{link:.80}\", which is not in the file"));
                &[][..]
            },
            Vec::as_slice,
        )
    }
}

/// How many markers a shape may get between its ends.
fn corners(node: Node, facts: &Facts) -> usize {
    const OF_ROUNDED_RECT: usize = 8;
    let count = facts.corners.get().unwrap_or_else(|| {
        let points = svgtypes::PointsParser::from(node.attribute("points").unwrap_or("")).count();
        let path = svgtypes::SimplifyingPathParser::from(node.attribute("d").unwrap_or(""));
        Some(points + path.map_while(Result::ok).count()).filter(|&count| count > 0).unwrap_or(OF_ROUNDED_RECT)
    });
    facts.corners.set(Some(count));
    count
}

/// An element that counts a selector's looks at it. Past the limit it has no neighbours, which ends the search.
#[derive(Clone, Copy)]
struct Counted<'a> {
    node: Node<'a, 'a>,
    steps: &'a Cell<usize>,
}

impl Counted<'_> {
    fn step(&self) -> bool {
        self.steps.replace(self.steps.get() + 1) < MOST_SELECTOR_STEPS
    }
}

impl simplecss::Element for Counted<'_> {
    fn parent_element(&self) -> Option<Self> {
        self.node.parent_element().filter(|_| self.step()).map(|node| Counted { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.node.prev_sibling_element().filter(|_| self.step()).map(|node| Counted { node, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.step() && self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        self.step() && self.node.attribute(name).is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        self.step() && class == PseudoClass::FirstChild && self.node.prev_sibling_element().is_none()
    }
}
