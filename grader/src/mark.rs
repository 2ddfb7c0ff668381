//! A mark, counted in hundredths so that sums and comparisons are exact.

use crate::course::{Assignment, Course};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;

/// Tests give whole points, but an instructor or a gradebook's scale can give 87.5.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mark {
    hundredths: u64,
}

impl Mark {
    /// The nearest mark, or `None` for a number that is negative or beyond any scale.
    pub fn nearest(points: f64) -> Option<Mark> {
        let in_range = (0.0..=f64::from(u32::MAX)).contains(&points);
        in_range.then(|| Mark { hundredths: (points * 100.0).round() as u64 })
    }

    /// What a submission is marked out of: the assignment's scale, or else all the points.
    pub fn maximum(course: &Course) -> Mark {
        course.assignment.as_ref().map_or_else(|| course.max_score().into(), Mark::of_assignment)
    }

    pub fn of_assignment(assignment: &Assignment) -> Mark {
        Mark { hundredths: (assignment.out_of * 100.0).round() as u64 }
    }

    pub fn points(self) -> f64 {
        self.hundredths as f64 / 100.0
    }

    /// This mark out of `from`, as a mark out of `to`. Half a hundredth goes to the student.
    pub fn scaled(self, from: Mark, to: Mark) -> Mark {
        let product = u128::from(self.hundredths) * u128::from(to.hundredths);
        let divisor = u128::from(from.hundredths.max(1));
        Mark { hundredths: ((product + divisor / 2) / divisor) as u64 }
    }

    pub fn percent_of(self, maximum: Mark) -> Mark {
        self.scaled(maximum, Mark::from(100))
    }

    /// Rounded down, so that 100% means full marks.
    pub fn whole_percent_of(self, maximum: Mark) -> u64 {
        self.hundredths * 100 / maximum.hundredths.max(1)
    }
}

impl From<u32> for Mark {
    fn from(points: u32) -> Mark {
        Mark { hundredths: u64::from(points) * 100 }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.points().fmt(formatter)
    }
}

impl Serialize for Mark {
    /// A whole mark is written `87`, not `87.0`, for the scripts that expect an integer.
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.hundredths % 100 {
            0 => serializer.serialize_u64(self.hundredths / 100),
            _ => serializer.serialize_f64(self.points()),
        }
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Mark, D::Error> {
        let points = f64::deserialize(deserializer)?;
        Mark::nearest(points).ok_or_else(|| de::Error::custom(format!("{points} is not a mark")))
    }
}

#[cfg(test)]
mod tests {
    use super::Mark;

    #[test]
    fn whole_marks_are_json_integers() {
        let marks = [Mark::from(87), Mark::nearest(87.5).unwrap(), Mark::nearest(0.07).unwrap()];
        assert_eq!(serde_json::to_string(&marks).unwrap(), "[87,87.5,0.07]");
    }

    #[test]
    fn scaling_gives_the_nearest_mark_and_never_passes_the_maximum() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let from = random.u32(1..2000);
            let to = Mark { hundredths: random.u64(1..100_000) };
            let points = random.u32(0..=from);
            let scaled = Mark::from(points).scaled(from.into(), to);
            let exact = f64::from(points) * to.points() / f64::from(from);
            assert!((scaled.points() - exact).abs() < 0.005_001 && scaled <= to);
            assert_eq!(Mark::from(from).scaled(from.into(), to), to);
        }
    }
}
