//! The manual's pages, read as Markdown.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};
use walkdir::WalkDir;

#[derive(Default)]
pub struct Page {
    pub path: PathBuf,
    pub blocks: Vec<Block>,
    /// The code that stands in sentences and tables.
    pub spans: Vec<String>,
    pub links: Vec<String>,
    pub anchors: Vec<String>,
}

#[cfg_attr(not(unix), allow(dead_code, reason = "the examples need a Unix shell"))]
pub struct Block {
    pub line: usize,
    /// What follows the opening fence, such as `sh slow`.
    pub kind: String,
    pub text: String,
}

impl Page {
    /// The README, and everything under docs/.
    pub fn all() -> Vec<Page> {
        let docs = WalkDir::new("docs").sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
        let docs = docs.filter(|path| path.extension().is_some_and(|end| end == "md"));
        [PathBuf::from("README.md")].into_iter().chain(docs).map(Page::read).collect()
    }

    pub fn read(path: impl AsRef<Path>) -> Page {
        Page::parse(path.as_ref(), &fs::read_to_string(&path).unwrap())
    }

    pub fn parse(path: impl Into<PathBuf>, markdown: &str) -> Page {
        let mut page = Page { path: path.into(), ..Page::default() };
        let mut text = String::new();
        for (event, range) in Parser::new_ext(markdown, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.anchors.push(anchor(&text)),
                Event::Start(Tag::CodeBlock(fence)) => {
                    let kind = match fence {
                        CodeBlockKind::Fenced(kind) => kind.to_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                    let line = markdown[..range.start].matches('\n').count() + 1;
                    page.blocks.push(Block { line, kind, text: String::new() });
                    text.clear();
                }
                Event::End(TagEnd::CodeBlock) => page.blocks.last_mut().unwrap().text = text.clone(),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.to_string())
                }
                Event::Text(words) => text += &words,
                Event::Code(code) => {
                    text += &code;
                    page.spans.push(code.to_string());
                }
                _ => {}
            }
        }
        page
    }
}

/// A heading's anchor, as GitHub makes it.
fn anchor(heading: &str) -> String {
    heading.to_lowercase().replace(' ', "-").replace(|c: char| !c.is_alphanumeric() && !"-_".contains(c), "")
}
