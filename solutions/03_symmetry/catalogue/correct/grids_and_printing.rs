//! A beginner's answer: it draws the whole board to turn it, and prints.

pub fn rotate(placement: &[usize]) -> Vec<usize> {
    let n = placement.len();
    let mut grid = vec![vec![false; n]; n];
    for row in 0..n {
        grid[row][placement[row] - 1] = true;
    }
    let mut turned = Vec::new();
    for row in 0..n {
        for column in 0..n {
            if grid[n - 1 - column][row] {
                turned.push(column + 1);
            }
        }
    }
    println!("{placement:?} turns into {turned:?}");
    turned
}

pub fn reflect(placement: &[usize]) -> Vec<usize> {
    let n = placement.len();
    let mut mirrored = placement.to_vec();
    for row in 0..n {
        mirrored[row] = n - placement[row] + 1;
    }
    mirrored
}

pub fn canonical(placement: &[usize]) -> Vec<usize> {
    let mut images = vec![placement.to_vec()];
    for i in 0..3 {
        images.push(rotate(&images[i]));
    }
    for i in 0..4 {
        images.push(reflect(&images[i]));
    }
    let mut best = images[0].clone();
    for image in &images {
        println!("comparing {image:?} with {best:?}");
        if *image < best {
            best = image.clone();
        }
    }
    best
}

pub fn fundamental(placements: &[Vec<usize>]) -> Vec<Vec<usize>> {
    let mut forms = Vec::new();
    for placement in placements {
        let form = canonical(placement);
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    forms.sort();
    forms
}
