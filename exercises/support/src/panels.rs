//! Lays small pictures side by side.

const GAP: usize = 4;

/// Each panel is a title and its lines.
pub fn side_by_side(panels: &[(&str, Vec<String>)]) -> String {
    let height = panels.iter().map(|(_, lines)| lines.len()).max().unwrap_or(0);
    let mut rows = vec![String::new(); height + 1];
    for (title, lines) in panels {
        let width = lines.iter().map(String::len).fold(title.len(), usize::max) + GAP;
        let mut texts = [*title].into_iter().chain(lines.iter().map(String::as_str));
        for row in &mut rows {
            *row += &format!("{:width$}", texts.next().unwrap_or_default());
        }
    }
    rows.join("\n")
}
