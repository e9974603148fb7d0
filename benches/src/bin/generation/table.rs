//! Our figures beside the peers', and each ratio beside its target.

use std::fmt;

#[derive(Clone, Copy)]
pub enum Target {
    /// The other's figure is at least this many times ours.
    Faster(f64),
    /// Ours is at most this many times the other's.
    Within(f64),
    /// The other's figure is only for scale.
    None,
}

pub struct Row {
    pub work: &'static str,
    pub against: String,
    pub unit: &'static str,
    pub ours: f64,
    pub theirs: f64,
    pub target: Target,
}

impl Row {
    fn ratio(&self) -> f64 {
        match self.target {
            Target::Within(_) => self.ours / self.theirs,
            Target::Faster(_) | Target::None => self.theirs / self.ours,
        }
    }

    /// `None` if there is no target.
    pub fn is_met(&self) -> Option<bool> {
        match self.target {
            Target::Faster(least) => Some(self.ratio() >= least),
            Target::Within(most) => Some(self.ratio() <= most),
            Target::None => None,
        }
    }

    pub fn figure(&self, value: f64) -> String {
        let decimals = (2.0 - value.log10().floor()).clamp(0.0, 3.0) as usize;
        format!("{value:.decimals$} {}", self.unit)
    }

    pub fn comparison(&self) -> String {
        match self.target {
            Target::Within(_) => format!("{:.2}x as much", self.ratio()),
            Target::Faster(_) | Target::None => format!("{:.2}x as fast", self.ratio()),
        }
    }

    pub fn verdict(&self) -> String {
        let outcome = match self.is_met() {
            Some(true) => "met",
            _ => "missed",
        };
        match self.target {
            Target::Faster(least) => format!("at least {least}: {outcome}"),
            Target::Within(most) => format!("at most {most}: {outcome}"),
            Target::None => String::new(),
        }
    }
}

#[derive(Default)]
pub struct Table {
    pub rows: Vec<Row>,
    /// How the peers' output differs from ours, and what was skipped.
    notes: Vec<String>,
}

impl Table {
    /// Starts on the rows that set one figure of ours, of which less is better, against others.
    pub fn work(&mut self, work: &'static str, ours: f64, unit: &'static str) -> Work<'_> {
        Work {
            table: self,
            work,
            ours,
            unit,
        }
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

pub struct Work<'a> {
    table: &'a mut Table,
    work: &'static str,
    ours: f64,
    unit: &'static str,
}

impl Work<'_> {
    pub fn against(self, against: impl Into<String>, theirs: f64, target: Target) -> Self {
        self.table.rows.push(Row {
            work: self.work,
            against: against.into(),
            unit: self.unit,
            ours: self.ours,
            theirs,
            target,
        });
        self
    }
}

impl fmt::Display for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let mut line = |[work, ours, against, theirs, ratio, target]: [&str; 6]| {
            let line =
                format!("{work:<28}{ours:>9}  {against:<26}{theirs:>8}{ratio:>16}  {target}");
            writeln!(out, "{}", line.trim_end())
        };
        line(["work", "ours", "against", "theirs", "ratio", "target"])?;
        for row in &self.rows {
            let [ours, theirs] = [row.ours, row.theirs].map(|value| row.figure(value));
            let (ratio, target) = (row.comparison(), row.verdict());
            line([row.work, &ours, &row.against, &theirs, &ratio, &target])?;
        }
        writeln!(out)?;
        self.notes
            .iter()
            .try_for_each(|note| writeln!(out, "{note}"))
    }
}
