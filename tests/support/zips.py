import io
import zipfile


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """`files` maps each name, or `ZipInfo`, to its content."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
