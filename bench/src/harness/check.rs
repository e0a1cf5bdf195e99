//! Compares each library's answers with those of the first one to play.

use std::collections::HashMap;

use super::{Finding, Scene};

/// Box2D stops a cast 0.005 short and approximates rotations, so lengths differ by this much.
const LENGTH_TOLERANCE: f32 = 0.03;
/// Grazing contact is rare. Excuses for more than this share of the findings hide a fault.
const MOST_EXCUSED: f64 = 0.04;
const MOST_EXCUSED_IF_SAMPLED: f64 = 0.1;

#[derive(Default)]
pub struct Witness {
    /// By frame: who answered first, and their findings in order.
    first: HashMap<usize, (String, Vec<Finding>)>,
}

impl Witness {
    pub fn compare(
        &mut self,
        scene: &impl Scene,
        frame: usize,
        who: &str,
        mut findings: Vec<Finding>,
    ) -> Result<(), String> {
        findings.sort_unstable_by_key(|finding| finding.key);
        if let Some(twice) = findings.windows(2).find(|two| two[0].key == two[1].key) {
            return Err(format!("in frame {frame}, {who} reports {:?} twice", twice[0].key));
        }
        let Some((first, expected)) = self.first.get(&frame) else {
            self.first.insert(frame, (who.to_owned(), findings));
            return Ok(());
        };

        let differences = differences([expected, &findings]);
        let unexcused = differences.iter().find(|&&(key, lengths)| !scene.excuses(key, lengths));
        if let Some((key, [a, b])) = unexcused {
            return Err(format!(
                "for {key:?} in frame {frame}, {first} has {a:?}, {who} has {b:?}"
            ));
        }
        let (count, total) = (differences.len(), expected.len());
        let most = if scene.is_sampled() { MOST_EXCUSED_IF_SAMPLED } else { MOST_EXCUSED };
        if count > 2 + (most * total as f64) as usize {
            return Err(format!(
                "in frame {frame}, {first} and {who} differ {count} times in {total}"
            ));
        }
        Ok(())
    }
}

/// The keys that only one of two sorted lists has, or that they give different lengths.
fn differences(mut lists: [&[Finding]; 2]) -> Vec<([u32; 2], [Option<f32>; 2])> {
    let mut differences = Vec::new();
    while let Some(key) = lists.iter().filter_map(|list| Some(list.first()?.key)).min() {
        let lengths = lists.each_mut().map(|list| {
            let here = list.first()?.key == key;
            here.then(|| list.split_off_first()).flatten().map(|finding| finding.length)
        });
        if !matches!(lengths, [Some(a), Some(b)] if (a - b).abs() <= LENGTH_TOLERANCE) {
            differences.push((key, lengths));
        }
    }
    differences
}
