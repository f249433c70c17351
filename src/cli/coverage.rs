//! Prints what `--coverage` has found.

use std::collections::BTreeMap;

use super::output::{say, say_all};
use super::text::{Align, columns, counted};
use crate::script::{Coverage, CoverageSite, Hits, SiteKind};
use crate::session::LoadedPacks;

/// Lists what never happened in some of the packs, and then counts what did.
pub fn report(loaded: &LoadedPacks, is_wanted: &dyn Fn(&str) -> bool, coverage: &Coverage) {
    let mut sites = loaded.with_hosts(|host| host.coverage_sites(is_wanted)).concat();
    sites.sort_by_cached_key(|site| (site.place.file.shown.clone(), site.place.line, site.name.clone()));
    sites.dedup_by(|a, b| a.is_same(b) && a.place == b.place);

    let (mut rows, mut totals) = (vec![], BTreeMap::<SiteKind, (usize, usize)>::new());
    for site in &sites {
        let gap = gap(site, coverage.hits(site));
        let (covered, all) = totals.entry(site.kind).or_default();
        (*covered, *all) = (*covered + usize::from(gap.is_none()), *all + 1);
        let what = || format!("{} `{}`", noun(site.kind), site.name);
        rows.extend(gap.map(|gap| vec![site.place.to_string(), what(), gap]));
    }
    let total = |(&kind, &(covered, all)): (&SiteKind, &(usize, usize))| {
        format!(
            "{covered} of {} {}",
            counted(all, noun(kind)),
            if kind == SiteKind::Option { "chosen" } else { "ran" }
        )
    };
    say_all(columns(&rows, Align::Left));
    match totals.iter().map(total).collect::<Vec<_>>().join(", ") {
        totals if totals.is_empty() => say("Coverage: there are no options or handlers to cover."),
        totals => say(format!("Coverage: {totals}.")),
    }
}

fn gap(site: &CoverageSite, Hits { reached, chosen }: Hits) -> Option<String> {
    match site.kind {
        SiteKind::Option if reached == 0 => Some("never weighed".into()),
        SiteKind::Option if chosen == 0 => {
            Some(format!("never chosen, weighed {}", counted(reached as usize, "time")))
        }
        _ => (reached == 0).then(|| "never ran".into()),
    }
}

fn noun(kind: SiteKind) -> &'static str {
    match kind {
        SiteKind::Option => "option",
        SiteKind::Handler => "handler",
        SiteKind::Action => "action",
        SiteKind::Brain => "brain",
    }
}
