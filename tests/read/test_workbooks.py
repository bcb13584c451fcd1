"""XLSX, XLS and ODS cells."""
import datetime
import random
import re
import unittest

import openpyxl
import xlwt

from reading import SAMPLES, ReadingTest
from workbooks import archive, inline, ods, rows, xlsx, xlsx_members


def number(value, style=0):
    return f'<c s="{style}"><v>{value}</v></c>'


class Xlsx(ReadingTest):
    def assert_cells(self, cases, **more):
        """Plain rows take a shortcut past the XML parser, and rows with a prefix do not."""
        members = xlsx_members(rows(inline("n") + inline("cell"), *(number(1) + cell for cell in cases)), **more)
        prefixed = {name: re.sub(r"<(/?)(?=\w)", r"<\1x:", text) for name, text in members.items()}
        for form in members, prefixed:
            self.assertEqual([row[1] for row in self.read(self.put("t.xlsx", archive(form)))[1:]], [*cases.values()])

    def test_strings(self):
        self.assert_cells({
            '<c t="s"><v>0</v></c>': "plain", '<c t="s"><v>1</v></c>': "in runs", '<c t="s"><v> 2 </v></c>': "東",
            '<c t="s"><v>3</v></c>': "", inline(" a & <b> "): " a & <b> ", inline("a\nb"): "a\nb",
            inline("_x0009_x_x005F_x0041__xD83C__xDF33__x0000_"): "\tx_x0041_🌳␀",
            '<c t="inlineStr"><is><r><t>a</t></r><r><t><![CDATA[&]]>&#233;</t></r></is></c>': "a&é",
        }, strings="<si><t>plain</t></si><si><r><rPr><b/></rPr><t>in </t></r><r><t>runs</t></r></si>"
                   "<si><t>東</t><rPh><t>ひがし</t></rPh></si><si><t/></si>")

    def test_numbers_have_fifteen_digits(self):
        self.assert_cells({number(stored): read for stored, read in [
            ("0.30000000000000004", "0.3"), ("1.1000000000000001", "1.1"), ("5.0", "5"), ("-0", "0"),
            ("1.5E-3", "0.0015"), ("1E+20", "100000000000000000000"), ("123456789012345678", "123456789012346000"),
            ("0.99999999999999989", "1"), ("-2.675", "-2.675")]})

    def test_formulas_booleans_and_errors(self):
        self.assert_cells({
            "<c><f>1+1</f><v>2</v></c>": "2", '<c><f t="shared" si="0"/><v>0</v></c>': "0",
            '<c t="str"><f>"a"</f><v>a</v></c>': "a", '<c t="str"><f>""</f><v></v></c>': "",
            '<c t="b"><v>1</v></c>': "true", '<c t="b"><v>0</v></c>': "false", '<c t="e"><v>#N/A</v></c>': "#N/A"})

    def test_number_formats(self):
        cases = [(14, 45351, "2024-02-29"), (22, 45351.5, "2024-02-29 12:00:00"), (20, 0.75, "18:00:00"),
                 (14, 45351.25, "2024-02-29 06:00:00"), (22, 45351.99999999999, "2024-03-01 00:00:00"),
                 (14, 59, "1900-02-28"), (14, 60, "1900-02-29"), (14, 61, "1900-03-01"), (14, 1e10, "10000000000"),
                 ("[$-407]d\\. mmmm yyyy;@", 45351, "2024-02-29"), ("mmm", 45351, "2024-02-29"),
                 ("[h]:mm", 1.5, "36:00:00"), ("mm:ss.000", 1.25 / 86400, "00:00:01.25"), ('0.0 "days"', 3, "3"),
                 ("[Red]0\\ \\m", 4, "4"), ("00000", 7, "7"), ("0%", 0.5, "0.5"), ("General", 8, "8")]
        self.assert_cells({number(value, n + 1): read for n, (_, value, read) in enumerate(cases)},
                          formats=[case[0] for case in cases])

    def test_the_date_system_of_1904(self):
        self.assert_cells({number(0, 1): "1904-01-01", number(43889, 1): "2024-02-29", number(0.5, 2): "12:00:00"},
                          formats=[14, 20], settings='<workbookPr date1904="1"/>')

    def test_strict_files(self):
        self.assert_cells({'<c t="d"><v>2024-02-29</v></c>': "2024-02-29",
                           '<c t="d"><v>2024-02-29T06:30:00.000</v></c>': "2024-02-29 06:30:00"},
                          relations="http://purl.oclc.org/ooxml/officeDocument/relationships")

    def test_the_german_general_format_is_no_date(self):
        self.put("t.xlsx", xlsx(rows(inline("a"), '<c s="1"><v>45000</v></c>'), formats=["Standard"]))
        self.assertEqual(self.read("t.xlsx"), [["a"], ["45000"]])

    def test_titles_and_gaps_keep_the_rows_numbers(self):
        self.write_table({"name": "a", "required": True}, {"name": "b", "type": "integer"})
        self.put("t.xlsx", xlsx(
            f'<row r="2">{inline("Report")}</row><row r="4"><c r="B4"/>{inline("B")}{inline(" a ")}</row>'
            '<row r="5"><c r="D5"><v>1</v></c></row><row r="6" s="1"><c r="C6" s="1"/></row><row r="7"/>'
            '<row r="900"><c r="C900"><v>1.5</v></c></row><row><c r="D901"><v>1</v></c><c r="AB901"><v>1</v></c></row>'
            '<row r="1048576"><c r="XFD1048576" s="1"/></row>', formats=[14]))
        self.assertCountEqual(self.brief("t.xlsx", keys=("kind", "record", "row")),
                              [("required", "2", "900"), ("type", "2", "900"), ("structure", "3", "901")])

    def test_a_formula_without_a_result_blocks(self):
        self.write_table("a", "b")
        self.put("t.xlsx", xlsx(rows(
            inline("a") + inline("b") + inline("other"), number(1) + "<c><f>A2</f><v/></c>",
            number(1) + '<c t="str"><f>A3</f></c>', number(1) + "<c><f>A4</f><v>0</v></c>",
            number(0) + "<c><f>A5</f><v>5</v></c><c><f>A5</f></c>"), settings='<calcPr fullCalcOnLoad="1"/>'))
        self.assertEqual(self.brief("t.xlsx", keys=("kind", "row")), [("structure", row) for row in "234"])

    def test_a_long_sheet_with_awkward_rows(self):
        generator = random.Random(1)
        texts = [generator.choice(["a", "b & c", "</row>", "æ" * 300]) + str(n) for n in range(20_000)]
        data = "".join(f"<row>{inline(text)}</row>" + generator.choice(["", "", "\n", f"<!--{rows(number(1))}-->"])
                       for text in texts)
        self.assertEqual(self.read(self.put("t.xlsx", xlsx(data))), [[text] for text in texts])


class Others(ReadingTest):
    def test_what_libreoffice_saves(self):
        for extension in "xlsx", "xls", "ods":
            with self.subTest(extension):
                self.assertEqual(self.read(SAMPLES / f"office.{extension}", "--sheet", "Cells"), [
                    ["typed", "computed"], ["0.1", "0.3"], ["-12345678", "#DIV/0!"], ["007", "007 æ🌳"],
                    ["2024-02-28", "2024-02-29 18:00:00"], ["08:05:00", "true"], ["a   b\n<c>", ""],
                    ["2.5", "2.5"], ["2.5", "2.5"]])

    def test_xls_strings_across_records_and_numbers_of_each_kind(self):
        book = xlwt.Workbook()
        book.dates_1904 = True
        sheet = book.add_sheet("t")
        values = [*("aæ水"[n % 3] * (n * 997 % 9000 + 1) for n in range(40)), 7, -536870912, 1.25, 0.1, 1e-7]
        for row, value in enumerate(values):
            sheet.write(row, 0, value)
        sheet.write(len(values), 0, datetime.date(2024, 2, 29), xlwt.easyxf(num_format_str="D.M.YY"))
        book.save(self.folder / "t.xls")
        self.assertEqual([cell for cell, in self.read("t.xls")],
                         [*values[:40], "7", "-536870912", "1.25", "0.1", "0.0000001", "2024-02-29"])

    def test_ods_padding_and_merged_cells(self):
        text, padding = "<t:table-cell><x:p>{}</x:p></t:table-cell>".format, 't:number-columns-repeated="16000"'
        self.put("t.ods", ods(
            f"<t:table-header-rows><t:table-row>{text('a')}{text('b')}{text('c')}</t:table-row></t:table-header-rows>"
            f'<t:table-row>{text("x<x:span>y</x:span><x:tab/>z")}<t:covered-table-cell/>'
            f'<t:table-cell o:value-type="percentage" o:value="0.25"><x:p>25 %</x:p></t:table-cell></t:table-row>'
            f'<t:table-row t:number-rows-repeated="1048000"><t:table-cell {padding}/></t:table-row>'))
        self.assertEqual(self.read("t.ods"), [["a", "b", "c"], ["xy\tz", "", "0.25"]])

    def test_hidden_and_empty_sheets_are_passed_over(self):
        book = openpyxl.Workbook()
        for title in "hidden", "shown":
            book.create_sheet(title).append([title])
        book["hidden"].sheet_state = "hidden"
        book.save(self.folder / "t.xlsm")
        self.assertEqual(self.read("t.xlsm"), [["shown"]])
        self.assertIn("“hidden”, “shown”", self.cli("read", "t.xlsm", "--sheet", "lost", status=2))


if __name__ == "__main__":
    unittest.main()
