//! What a workbook knows beyond its cells' values: merged cells, percentages, and formulas that were never worked out.

use std::io::{Cursor, Write};

use super::{Asking, LOOT, exact};

const COST: Asking =
    Asking { line: "chain f.csv --to b --cost gold", gist: |own| exact(&own["reach"]["cost"]["mean"]).into() };

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(content.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A cell is a word, a number, `0.5%` for 0.5 shown as a percentage, or `=FORMULA:RESULT`.
fn xlsx(rows: &str, merged: &str, calculation: &str) -> Vec<u8> {
    let cell = |place: String, text: &str| match (
        text.strip_prefix('=').and_then(|own| own.split_once(':')),
        text.trim_end_matches('%'),
    ) {
        (Some((formula, result)), _) => format!("<c r=\"{place}\"><f>{formula}</f><v>{result}</v></c>"),
        (_, "") => String::new(),
        (_, own) if own.parse::<f64>().is_ok() => {
            format!("<c r=\"{place}\" s=\"{}\"><v>{own}</v></c>", u8::from(own != text))
        }
        _ => format!("<c r=\"{place}\" t=\"inlineStr\"><is><t>{text}</t></is></c>"),
    };
    let row = |(line, row): (usize, &str)| {
        let cells = ('A'..).zip(row.split(',')).map(|(column, text)| cell(format!("{column}{line}"), text));
        format!("<row r=\"{line}\">{}</row>", String::from_iter(cells))
    };
    let merged = String::from_iter(merged.split_whitespace().map(|area| format!("<mergeCell ref=\"{area}\"/>")));
    let sheet = format!(
        "<worksheet><sheetData>{}</sheetData><mergeCells>{merged}</mergeCells></worksheet>",
        String::from_iter((1..).zip(rows.lines()).map(row))
    );
    let relation = |kind: &str, target: &str| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id=\"r1\" Type=\"{kind}\" Target=\"{target}\"/></Relationships>")
    };
    zipped(&[
        ("_rels/.rels", &relation("officeDocument", "xl/workbook.xml")),
        (
            "xl/workbook.xml",
            &format!("<workbook><sheets><sheet name=\"S\" r:id=\"r1\"/></sheets><calcPr {calculation}/></workbook>"),
        ),
        ("xl/_rels/workbook.xml.rels", &relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/styles.xml",
            "<styleSheet><cellXfs><xf numFmtId=\"0\"></xf><xf numFmtId=\"10\"></xf></cellXfs></styleSheet>",
        ),
        ("xl/worksheets/sheet1.xml", &sheet),
    ])
}

#[test]
fn a_merged_cell_stands_for_each_of_its_rows() {
    COST.reads(xlsx("Upgrades\nfrom,to,chance,gold\na,b,0.25,10\n,a,0.75,\nb,b,1,0", "A1:D1 A3:A4 D3:D4", ""), "40");
    let cell = |text: &str| match text.strip_suffix('^') {
        Some(value) => format!(
            "<table:table-cell table:number-rows-spanned=\"2\" office:value-type=\"float\" office:value=\"{value}\"/>"
        ),
        None if text.is_empty() => "<table:covered-table-cell/>".into(),
        None => format!("<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"),
    };
    let row = |row: &str| format!("<table:table-row>{}</table:table-row>", String::from_iter(row.split(',').map(cell)));
    let rows = String::from_iter(["from,to,chance,gold", "a,b,1/4,10^", "a,a,3/4,", "b,b,1,0"].map(row));
    let content = format!(
        "<office:document-content><table:table table:name=\"S\">{rows}</table:table></office:document-content>"
    );
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    COST.reads(
        zipped(&[("mimetype", kind), ("META-INF/manifest.xml", "<manifest/>"), ("content.xml", &content)]),
        "40",
    );
}

#[test]
fn a_number_that_is_shown_as_a_percentage_is_a_chance() {
    LOOT.reads(xlsx("item,chance %\nore,0.875%\ngem,0.125%", "", ""), "gem 1/8, ore 7/8");
    LOOT.reads(xlsx("item,weight\nore,0.1%\ngem,0.02%", "", ""), "gem 1/50, ore 1/10");
}

#[test]
fn a_formula_without_a_result_is_never_zero() {
    let [stale, calculated] = ["fullCalcOnLoad=\"1\"", ""];
    LOOT.refuses(xlsx("item,weight\nore,=8-B3:0\ngem,1", "", stale), "'=8-B3' has no stored result");
    LOOT.reads(xlsx("item,weight\nore,=8-B3:7\ngem,1\ncoal,=B3-1:0", "", calculated), "coal 0, gem 1/8, ore 7/8");
    LOOT.reads(xlsx("item,weight\nore,7\ngem,1\nTotal,=B2+B3:0", "", stale), "gem 1/8, ore 7/8");
}
