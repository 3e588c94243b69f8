//! The rows of `@examples`: a table below the header, or a CSV file beside the flow.

use std::path::Path;

use super::spreadsheet;
use super::variant::MOST_TESTS;
use crate::fault::{Fault, flow_fault};

const MOST_COLUMNS: usize = 1000;
const FIRST_LINE: &str = "the first line names the columns, with no title above it, and each further line is a test";

/// Each column's name with its cell, in order.
pub(crate) type Row = Vec<(String, String)>;

fn rows(lines: &[Vec<String>]) -> Result<Vec<Row>, Fault> {
    let (names, rows) = lines
        .split_first()
        .filter(|(_, rows)| !rows.is_empty())
        .ok_or_else(|| flow_fault("the examples have no rows").help(FIRST_LINE))?;
    if names.len() > MOST_COLUMNS || rows.len() > MOST_TESTS {
        return Err(flow_fault(format!("the examples may have {MOST_COLUMNS} columns and {MOST_TESTS} rows")));
    }
    let names: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
    if let Some(index) =
        (0..names.len()).find(|&index| names[index].is_empty() || names[..index].contains(&names[index]))
    {
        return Err(
            flow_fault(format!("column {} of the examples needs a name of its own", index + 1)).help(FIRST_LINE)
        );
    }
    let row = |(index, cells): (usize, &Vec<String>)| match cells.len() == names.len() {
        true => Ok(names.iter().cloned().zip(cells.iter().cloned()).collect()),
        false => Err(flow_fault(format!(
            "row {} of the examples has {} cells for {} columns",
            index + 1,
            cells.len(),
            names.len()
        ))
        .help(FIRST_LINE)),
    };
    rows.iter().enumerate().map(row).collect()
}

/// Cells between bars, as in Markdown and Gherkin. `\|` is a bar within a cell.
pub(super) fn of_table(text: &str) -> Result<Vec<Row>, Fault> {
    let cells = |line: &str| {
        let line = line.trim().replace("\\|", "\0");
        let inner = line.strip_prefix('|').unwrap_or(&line);
        inner.strip_suffix('|').unwrap_or(inner).split('|').map(|cell| cell.trim().replace('\0', "|")).collect()
    };
    let mut lines: Vec<Vec<String>> = text.lines().map(cells).collect();
    let is_rule =
        |cells: &Vec<String>| cells.iter().all(|cell| cell.contains("--") && cell.trim_matches(['-', ':']).is_empty());
    if lines.get(1).is_some_and(is_rule) {
        lines.remove(1);
    }
    rows(&lines)
}

pub(super) fn of_csv(path: &Path) -> Result<Vec<Row>, Fault> {
    rows(&spreadsheet::cells(path).map_err(|cause| flow_fault(format!("can't read {}: {cause}", path.display())))?)
}
