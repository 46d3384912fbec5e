"""Writes Word documents as Word lays them out inside."""

from html import escape
from io import BytesIO
from zipfile import ZipFile

from PIL import Image

_OFFICE = "http://schemas.openxmlformats.org"
_SPACES = {
    "w": f"{_OFFICE}/wordprocessingml/2006/main",
    "r": f"{_OFFICE}/officeDocument/2006/relationships",
    "m": f"{_OFFICE}/officeDocument/2006/math",
    "wp": f"{_OFFICE}/drawingml/2006/wordprocessingDrawing",
    "a": f"{_OFFICE}/drawingml/2006/main",
    "pic": f"{_OFFICE}/drawingml/2006/picture",
    "c": f"{_OFFICE}/drawingml/2006/chart",
    "v": "urn:schemas-microsoft-com:vml",
}
_STYLES = {"Title": "Title", "Heading1": "heading 1", "Heading2": "heading 2"}
BULLETS, NUMBERS = 1, 2


def png(colour="red"):
    Image.new("RGB", (4, 4), colour).save(saved := BytesIO(), "PNG")
    return saved.getvalue()


def run(text, marks=""):
    return f'<w:r><w:rPr>{marks}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def paragraph(text="", style="", item=None, inside=""):
    """`item` is a kind of list and a depth, and `inside` any XML to follow the text."""
    marks = f'<w:pStyle w:val="{style}"/>' * bool(style)
    marks += f'<w:numPr><w:ilvl w:val="{item[1]}"/><w:numId w:val="{item[0]}"/></w:numPr>' if item else ""
    return f"<w:p><w:pPr>{marks}</w:pPr>{run(text) * bool(text)}{inside}</w:p>"


def cell(text="", across=1, down=None, inside=""):
    """`down` is "restart" for the top of a merged cell, and "continue" below it."""
    marks = f'<w:gridSpan w:val="{across}"/>' + f'<w:vMerge w:val="{down}"/>' * bool(down)
    return f"<w:tc><w:tcPr>{marks}</w:tcPr>{inside or paragraph(text)}</w:tc>"


def table(*rows):
    """As in Word, no row is marked as the header."""
    cells = ("".join(each if each.startswith("<w:tc>") else cell(each) for each in row) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in cells)}</w:tbl>"


def picture(how='r:embed="held"'):
    return (
        '<w:r><w:drawing><wp:inline><wp:docPr id="1" name="x" descr="A gun"/><a:graphic><a:graphicData><pic:pic>'
        f"<pic:blipFill><a:blip {how}/></pic:blipFill></pic:pic>"
        "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
    )


def docx(path, *parts, held=None, linked=""):
    """`held` is the picture in the file, and `linked` the address of one that is not."""
    spaces = " ".join(f'xmlns:{name}="{address}"' for name, address in _SPACES.items())
    styles = (
        f'<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/></w:style>'
        for id, name in _STYLES.items()
    )
    lists = "".join(
        f'<w:abstractNum w:abstractNumId="{id}">'
        + "".join(f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{form}"/></w:lvl>' for depth in range(3))
        + f'</w:abstractNum><w:num w:numId="{id}"><w:abstractNumId w:val="{id}"/></w:num>'
        for id, form in {BULLETS: "bullet", NUMBERS: "decimal"}.items()
    )
    image = f'Type="{_SPACES["r"]}/image"'
    files = {
        "word/document.xml": f"<w:document {spaces}><w:body>{''.join(parts)}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {spaces}>{''.join(styles)}</w:styles>",
        "word/numbering.xml": f"<w:numbering {spaces}>{lists}</w:numbering>",
        "word/_rels/document.xml.rels": f'<Relationships xmlns="{_OFFICE}/package/2006/relationships">'
        f'<Relationship Id="held" {image} Target="media/1.png"/>'
        f'<Relationship Id="linked" {image} Target="{linked}" TargetMode="External"/></Relationships>',
        "word/media/1.png": held or png(),
    }
    with ZipFile(path, "w") as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return path
