"""Workbooks put together from their XML, to hold what no one program writes."""
import io
import zipfile
from xml.sax.saxutils import escape, quoteattr

import openpyxl

RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def archive(members, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", method, compresslevel=1) as file:
        for name, contents in members.items():
            file.writestr(name, contents)
    return packed.getvalue()


def workbook(**sheets):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def inline(text):
    return f'<c t="inlineStr"><is><t xml:space="preserve">{escape(text)}</t></is></c>'


def rows(*cells):
    return "".join(f"<row>{row}</row>" for row in cells)


def xlsx_members(data, strings="", formats=(), settings="", relations=RELATIONS):
    """One sheet, t. Style n has the nth of the formats, counted from 1: a built-in one's number, or a code."""
    codes = "".join(f'<numFmt numFmtId="{200 + n}" formatCode={quoteattr(code)}/>'
                    for n, code in enumerate(formats) if isinstance(code, str))
    styles = "".join(f'<xf numFmtId="{200 + n if isinstance(code, str) else code}"/>' for n, code in enumerate(formats))
    links = "".join(f'<Relationship Id="{kind}" Type="{relations}/{kind}" Target="{kind}.xml"/>'
                    for kind in ("worksheet", "sharedStrings", "styles"))
    return {
        "xl/workbook.xml": f'<workbook xmlns:r="{relations}">{settings}<sheets><sheet name="t" r:id="worksheet"/>'
                           '</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/worksheet.xml": f"<worksheet><sheetData>{data}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet><numFmts>{codes}</numFmts><cellXfs><xf/>{styles}</cellXfs></styleSheet>",
    }


def xlsx(data, **more):
    return archive(xlsx_members(data, **more))


def ods(data, manifest="<manifest/>"):
    return archive({"mimetype": "application/vnd.oasis.opendocument.spreadsheet", "META-INF/manifest.xml": manifest,
                    "content.xml": f'<o:document-content><o:body><o:spreadsheet><t:table t:name="t">{data}</t:table>'
                                   "</o:spreadsheet></o:body></o:document-content>"})
