// Sample data: this student and their work are invented.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    let n = placement.len();
    let mut turned = vec![0; n];
    for (row, &column) in placement.iter().enumerate() {
        turned[column - 1] = n - row;
    }
    turned
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    let n = placement.len();
    placement.iter().map(|column| n + 1 - column).collect()
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    let mut least = placement.to_vec();
    let mut image = placement.to_vec();
    for _ in 0..4 {
        image = rotate(&image);
        least = least.min(reflect(&image)).min(image.clone());
    }
    least
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut forms: Vec<_> = placements.iter().map(|placement| canonical(placement)).collect();
    forms.sort();
    forms.dedup();
    forms
}
