//! The text of some steps of a proof, in version 3 of VeriPB's format.

/// A few steps, which are written to the proof together.
#[derive(Default)]
pub(crate) struct Steps {
    text: Vec<u8>,
    /// How many lemmas they add. Each has its place among these as its number.
    pub(super) lemmas: u64,
}

impl Steps {
    pub(crate) fn text(&self) -> &[u8] {
        &self.text
    }

    pub(crate) fn truncate(&mut self, length: usize) {
        self.text.truncate(length);
    }

    #[inline]
    pub(crate) fn put(&mut self, words: impl AsRef<[u8]>) -> &mut Self {
        self.text.extend_from_slice(words.as_ref());
        self
    }

    #[inline]
    pub(crate) fn number(&mut self, number: impl itoa::Integer) -> &mut Self {
        self.put(itoa::Buffer::new().format(number))
    }

    /// Ends a step that adds a lemma, and returns the lemma's number.
    #[inline]
    pub(crate) fn end_lemma(&mut self) -> u64 {
        self.put(";\n").lemmas += 1;
        self.lemmas - 1
    }

    /// The lemma that one of these `terms` is true, because denying them all propagates to a conflict.
    #[inline]
    pub(crate) fn clause(&mut self, terms: &[u8]) -> u64 {
        self.put("rup").put(terms).put(" >= 1").end_lemma()
    }

    /// Lets the checker forget these lemmas. It is told how many steps ago each was added.
    #[inline]
    pub(crate) fn delete(&mut self, lemmas: impl ExactSizeIterator<Item = u64>) {
        if lemmas.len() > 0 {
            let count = self.put("del id").lemmas;
            lemmas.for_each(|lemma| _ = self.put(" -").number(count - lemma));
            self.put(";\n");
        }
    }

    /// Goes on with a `pol` step, by a sum of multiples of equations. A positive weight takes the half
    /// that says "at most", and a negative one the half that says "at least". `name` writes that half.
    ///
    /// It adds them in pairs, and then the pairs in pairs, as each addition copies both its sides.
    pub(crate) fn sum<L>(
        &mut self,
        weights: impl IntoIterator<Item = (L, i64)>,
        name: impl Fn(&mut Self, L, Half),
    ) -> &mut Self {
        let mut count = 0_usize;
        for (line, weight) in weights.into_iter().filter(|&(_, weight)| weight != 0) {
            name(self.put(" "), line, if weight > 0 { Half::AtMost } else { Half::AtLeast });
            if weight.abs() > 1 {
                self.put(" ").number(weight.abs()).put(" *");
            }
            count += 1;
            (0..count.trailing_zeros()).for_each(|_| _ = self.put(" +"));
        }
        (1..count.count_ones()).for_each(|_| _ = self.put(" +"));
        self
    }
}

/// One of the two inequalities that make an equation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Half {
    AtLeast,
    AtMost,
}
