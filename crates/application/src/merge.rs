//! Adding censuses of different soups into one.

use life_analysis::census::Census;

use crate::census::{SaveCensus, SaveCensusError};
use crate::ports::{CensusStore, Destination, Source, UnreadCensus};

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    #[error(transparent)]
    Unreadable(#[from] UnreadCensus),
    #[error("{one} and {other} cannot be merged: {reason}")]
    Conflict { one: Source, other: Source, reason: String },
    #[error(transparent)]
    Save(#[from] SaveCensusError),
}

/// Merges censuses.
pub struct Merge<'a> {
    pub store: &'a dyn CensusStore,
}

impl Merge<'_> {
    /// Returns what it wrote, which may lack some soups that were requested.
    ///
    /// # Errors
    /// With nothing written, when a census is unreadable, two do not go together, or the
    /// destination holds anything that the result does not.
    pub fn merge(
        &self,
        first: &Source,
        others: &[Source],
        destination: &Destination,
    ) -> Result<Census, MergeError> {
        // Only the headings are kept, to name the other party to a conflict.
        let heading = |census: &Census| Census {
            roots: census.roots.clone(),
            ..Census::new(census.settings.clone())
        };
        let mut merged = self.store.load(first)?;
        let mut headings = vec![(first, heading(&merged))];
        for source in others {
            let census = self.store.load(source)?;
            if merged.conflict(&census).is_some() {
                for (one, heading) in &headings {
                    if let Some(reason) = heading.conflict(&census) {
                        let (one, other) = ((*one).clone(), source.clone());
                        return Err(MergeError::Conflict { one, other, reason });
                    }
                }
            }
            headings.push((source, heading(&census)));
            merged.absorb(census);
        }
        SaveCensus { store: self.store }.save(&merged, destination)?;
        Ok(merged)
    }
}

#[cfg(test)]
mod tests {
    use life_analysis::census::Settings;
    use life_domain::TwoStateRule;

    use super::*;
    use crate::fixtures::{Record, census, unread};
    use crate::ports::{MockCensusFile, MockCensusStore};
    use crate::text::wording::soups_in_words;

    /// The error's text and what was saved, for files that are named 0, 1 and so on.
    fn merge(shards: &[Census]) -> (Option<String>, Option<Census>) {
        merge_over(Ok(None), shards)
    }

    /// The same, where the destination holds something.
    fn merge_over(
        old: Result<Option<Census>, UnreadCensus>,
        shards: &[Census],
    ) -> (Option<String>, Option<Census>) {
        let (mut store, mut file, saved) =
            (MockCensusStore::new(), MockCensusFile::new(), Record::new());
        let record = saved.clone();
        file.expect_load().return_const(old);
        file.expect_save().returning(move |census| {
            record.push(census.clone());
            Ok(())
        });
        store.expect_claim().return_once(|_| Ok(Box::new(file)));
        let sources: Vec<_> =
            (0..shards.len()).map(|place| Source::Path(place.to_string().into())).collect();
        let mut shards = Vec::from(shards).into_iter();
        store.expect_load().returning(move |_| Ok(shards.next().unwrap()));
        let outcome =
            Merge { store: &store }.merge(&sources[0], &sources[1..], &Destination::StandardOutput);
        (outcome.err().map(|error| error.to_string()), saved.items().pop())
    }

    #[test]
    fn counts_add_up_and_the_first_sample_stays() {
        let early = census("a", 9..10, &[("xs4_33", 2), ("xp2_7", 1)]);
        let late = census("a", 10..30, &[("xs4_33", 5)]);
        let whole = census("a", 9..30, &[("xs4_33", 7), ("xp2_7", 1)]);
        assert_eq!(merge(&[late.clone(), early.clone()]), (None, Some(whole.clone())));
        assert_eq!(merge(&[early, late]), (None, Some(whole)));
    }

    #[test]
    fn samples_are_ordered_by_root_first() {
        let shards = [census("b", 0..5, &[("xp2_7", 1)]), census("a", 3..5, &[("xp2_7", 1)])];
        let merged = merge(&shards).1.unwrap();
        assert_eq!((merged.soups(), merged.finds["xp2_7"].sample.to_string()), (7, "a3".into()));
    }

    #[test]
    fn a_result_with_gaps_is_written() {
        let mut unfinished = census("b", 0..5, &[]);
        unfinished.roots["b"].requested = 0..8;
        let (error, saved) =
            merge(&[census("a", 0..10, &[]), census("a", 20..30, &[]), unfinished]);
        let missing = soups_in_words(&saved.unwrap().soups_by(|_, soups| soups.missing()));
        assert_eq!((error, &*missing), (None, "soups 10..19 of root a, and soups 5..7 of root b"));
    }

    #[test]
    fn a_file_is_replaced_only_if_the_result_has_all_its_soups() {
        let shards = [census("a", 0..10, &[]), census("a", 10..20, &[])];
        for old in [census("a", 0..20, &[]), census("a", 5..8, &[])] {
            assert_eq!(merge_over(Ok(Some(old)), &shards), (None, Some(census("a", 0..20, &[]))));
        }
        let mirrored = Census {
            settings: Settings { symmetry: "C2_1".parse().unwrap(), ..Settings::default() },
            ..census("a", 0..5, &[])
        };
        for (old, reason) in [
            (Ok(Some(census("a", 15..30, &[]))), "holds soups 20..29 of root a"),
            (Ok(Some(census("b", 0..5, &[]))), "holds soups 0..4 of root b"),
            (Ok(Some(mirrored)), "their symmetries are C2_1 and C1"),
            (Err(unread("no census")), "no census; it was left"),
        ] {
            let (error, saved) = merge_over(old, &shards);
            assert!(error.as_ref().unwrap().contains(reason) && saved.is_none(), "{error:?}");
        }
    }

    #[test]
    fn a_conflict_names_both_files_and_nothing_is_written() {
        let other = || census("c", 0..5, &[]);
        for (last, reason) in [
            (census("a", 95..200, &[]), "they overlap in soups 95..99 of root a"),
            (census("a7", 3..50, &[]), "they overlap in soups 73..79 of root a, whose seeds a7"),
            (
                Census {
                    settings: Settings {
                        rule: TwoStateRule::from_fn(|_| false).into(),
                        ..Settings::default()
                    },
                    ..other()
                },
                "their rules are B3/S23 and B/S",
            ),
            (
                Census {
                    settings: Settings { symmetry: "C2_1".parse().unwrap(), ..Settings::default() },
                    ..other()
                },
                "their symmetries are C1 and",
            ),
        ] {
            let (error, saved) = merge(&[census("a", 0..100, &[]), census("b", 0..9, &[]), last]);
            let (error, expected) = (error.unwrap(), format!("0 and 2 cannot be merged: {reason}"));
            assert!(error.starts_with(&expected) && saved.is_none(), "{error}");
        }
        assert_eq!(merge(&[census("a7", 3..50, &[]), census("a", 0..100, &[])]).1, None);
        assert_eq!(merge(&[census("a7", 3..50, &[]), census("a", 0..73, &[])]).0, None);
    }
}
