//! What the manual points to exists.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::page::Page;

/// The file that a link leads to, if it and its anchor are there.
fn follow(page: &Page, link: &str) -> Option<PathBuf> {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
    let path = path.canonicalize().ok()?;
    (anchor.is_empty() || Page::read(&path).anchors.iter().any(|it| it == anchor)).then_some(path)
}

#[test]
fn every_link_resolves_and_every_page_is_linked_to() {
    let pages = Page::all();
    assert_eq!(follow(&pages[0], "docs/lua.md#no-such-heading"), None);
    let mut reached = HashSet::new();
    for page in &pages {
        for link in page.links.iter().filter(|link| !link.starts_with("https://")) {
            let broken = || panic!("{}: `{link}` leads nowhere", page.path.display());
            reached.insert(follow(page, link).unwrap_or_else(broken));
        }
    }
    for Page { path, .. } in &pages[1..] {
        assert!(reached.contains(&path.canonicalize().unwrap()), "nothing links to {}", path.display());
    }
}

#[test]
fn the_files_of_this_repository_that_it_names_exist() {
    for page in Page::all() {
        let is_ours = |span: &&String| {
            ["packs/", "src/", ".ci/", "benches/", "examples/"].iter().any(|top| span.starts_with(top))
        };
        for span in page.spans.iter().filter(is_ours).filter(|span| !span.contains(['*', ' '])) {
            assert!(Path::new(span).exists(), "{}: there is no `{span}`", page.path.display());
        }
    }
}
