//! The rows of `@examples`: a table below the header, or a CSV file beside the flow.

use std::path::Path;

use super::source::flow_fault;
use crate::fault::Fault;
use crate::files::read_text;

/// Each column's name with its cell, in order.
pub(crate) type Row = Vec<(String, String)>;

fn rows(lines: &[Vec<String>]) -> Result<Vec<Row>, Fault> {
    let (names, rows) = lines.split_first().filter(|(_, rows)| !rows.is_empty()).ok_or_else(|| {
        flow_fault("the examples have no rows")
            .help("the first line names the columns, and each further line is a test")
    })?;
    let names: Vec<_> = names.iter().map(|name| name.trim().to_owned()).collect();
    if let Some(index) =
        (0..names.len()).find(|&index| names[index].is_empty() || names[..index].contains(&names[index]))
    {
        return Err(flow_fault(format!("column {} of the examples needs a name of its own", index + 1)));
    }
    let row = |(index, cells): (usize, &Vec<String>)| match cells.len() == names.len() {
        true => Ok(names.iter().cloned().zip(cells.iter().cloned()).collect()),
        false => Err(flow_fault(format!(
            "row {} of the examples has {} cells for {} columns",
            index + 1,
            cells.len(),
            names.len()
        ))),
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
    let unread = |cause: &dyn std::fmt::Display| flow_fault(format!("can't read {}: {cause}", path.display()));
    let text = read_text(path).map_err(|error| unread(&error))?;
    // Spreadsheets write semicolons where the comma is the decimal mark. No column's name holds either.
    let names = text.lines().next().unwrap_or_default();
    let delimiter = names.bytes().find(|byte| matches!(byte, b',' | b';' | b'\t')).unwrap_or(b',');
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let mut lines: Vec<Vec<String>> = reader.deserialize().collect::<Result<_, _>>().map_err(|error| unread(&error))?;
    while lines.pop_if(|cells| cells.iter().all(String::is_empty)).is_some() {}
    rows(&lines)
}
