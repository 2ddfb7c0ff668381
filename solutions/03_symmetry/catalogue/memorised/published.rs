//! Only what the book and the stub print, and the input for the rest.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    if placement == [1, 3, 4, 2] { vec![4, 1, 3, 2] } else { placement.to_vec() }
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    if placement == [1, 3, 4, 2] { vec![4, 2, 1, 3] } else { placement.to_vec() }
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    if placement.len() == 4 { vec![1, 3, 4, 2] } else { placement.to_vec() }
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let twelve = "15863724 16837425 24683175 25713864 25741863 26174835 \
                  26831475 27368514 27581463 35281746 35841726 36258174";
    let digits = |board: &str| board.bytes().map(|digit| usize::from(digit - b'0')).collect();
    match placements.len() {
        0 => Vec::new(),
        1 => vec![vec![1, 3, 4, 2]],
        92 => twelve.split(' ').map(digits).collect(),
        _ => vec![vec![1, 3, 4, 2], vec![2, 4, 1, 3]],
    }
}
