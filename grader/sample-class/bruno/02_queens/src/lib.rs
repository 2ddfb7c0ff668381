// Sample data: this student and their work are invented.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Reject { row: usize, column: usize },
    Place { row: usize, column: usize },
    Undo { row: usize, column: usize },
}

struct Board {
    n: usize,
    queens: Vec<usize>,
    columns: Vec<bool>,
    falling: Vec<bool>,
    rising: Vec<bool>,
    steps: Option<Vec<Step>>,
    found: Vec<Vec<usize>>,
}

impl Board {
    fn new(n: usize) -> Board {
        let (columns, falling) = (vec![false; n + 1], vec![false; 2 * n + 1]);
        let rising = vec![false; 2 * n];
        Board { n, queens: vec![], columns, falling, rising, steps: None, found: vec![] }
    }

    fn is_free(&self, j: usize) -> bool {
        let k = self.queens.len();
        !self.columns[j] && !self.falling[j + self.n - k]
    }

    fn put(&mut self, j: usize) {
        let k = self.queens.len();
        self.columns[j] = true;
        self.falling[j + self.n - k] = true;
        self.rising[j + k] = true;
        self.queens.push(j);
    }

    fn lift(&mut self) {
        let j = self.queens.pop().unwrap();
        let k = self.queens.len();
        self.columns[j] = false;
        self.falling[j + self.n - k] = false;
        self.rising[j + k] = false;
    }

    fn note(&mut self, step: Step) {
        if let Some(steps) = &mut self.steps {
            steps.push(step);
        }
    }

    fn search(&mut self, wanted: usize) {
        let row = self.queens.len();
        if row == self.n {
            self.found.push(self.queens.clone());
            return;
        }
        for column in 1..=self.n {
            if self.is_free(column) {
                self.put(column);
                self.note(Step::Place { row, column });
                self.search(wanted);
                if self.found.len() == wanted {
                    return;
                }
                self.lift();
                self.note(Step::Undo { row, column });
            } else {
                self.note(Step::Reject { row, column });
            }
        }
    }
}

pub fn diagonals(row: usize, column: usize) -> (isize, isize) {
    (column as isize - row as isize, (column + row) as isize)
}

pub fn is_safe(placed: &[usize], column: usize) -> bool {
    let mut board = Board::new(10);
    for &j in placed {
        board.put(j);
    }
    board.is_free(column)
}

pub fn first_solution(n: usize) -> Option<Vec<usize>> {
    let mut board = Board::new(n);
    board.search(1);
    board.found.pop()
}

pub fn all_solutions(n: usize) -> Vec<Vec<usize>> {
    let mut board = Board::new(n);
    board.search(usize::MAX);
    board.found
}

pub fn count_completions(n: usize, placed: &[usize]) -> u64 {
    let mut board = Board::new(n);
    for &j in placed {
        if !board.is_free(j) {
            return 0;
        }
        board.put(j);
    }
    board.search(usize::MAX);
    board.found.len() as u64
}

pub fn trace(n: usize) -> Vec<Step> {
    let mut board = Board::new(n);
    board.steps = Some(Vec::new());
    board.search(1);
    board.steps.unwrap()
}

pub fn format_solution(number: usize, solution: &[usize]) -> String {
    let pairs: Vec<_> =
        (0..solution.len()).map(|k| format!("({},{})", k + 1, solution[k])).collect();
    format!("{:>3}: {}", number, pairs.join(" "))
}
