"""Archives made in memory, good and bad."""

import gzip
import io
import stat
import tarfile
import zipfile

from submitted import PYTHON_BOT

BOT = f"LIMIT = 25\n{PYTHON_BOT}"


def as_bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def zipped(members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


def tarred(members, mode="w:gz"):
    """A member is its contents, or its type and where it links to."""
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode=mode) as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, tuple):
                member.type, member.linkname = content
                content = b""
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return packed.getvalue()


def hand_in(flip7, files):
    for name, content in files.items():
        (flip7.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (flip7.folder / name).write_bytes(as_bytes(content))
    return next(iter(files)).split("/")[0]


def lying_zip():
    """Its headers give a small size for a large file."""
    size = 129 << 20
    return zipped({"bot.py": BOT, "zeros": bytes(size)}).replace(
        size.to_bytes(4, "little"), (9).to_bytes(4, "little")
    )


def encrypted_zip():
    packed = bytearray(zipped({"bot.py": BOT}))
    packed[6] |= 1
    packed[packed.index(b"PK\1\2") + 8] |= 1
    return bytes(packed)


def zipped_link(target):
    member = zipfile.ZipInfo("bot.py")
    member.external_attr = (stat.S_IFLNK | 0o777) << 16
    return zipped({member: target})


def link(target):
    return tarfile.SYMTYPE, target


# How each is made, and a pattern of the cause that it is refused with.
REFUSED = {
    "climbs": (lambda: zipped({"bot.py": BOT, "../../../../../harmed": "x"}), "written outside"),
    "climbs by backslashes": (lambda: zipped({"a\\..\\..\\harmed": "x"}), "written outside"),
    "climbs out of litter": (lambda: zipped({"__MACOSX/../../harmed": "x"}), "written outside"),
    "has a full path": (lambda: tarred({"/proc/self/cwd/harmed": "x"}), "written outside"),
    "has a drive": (lambda: zipped({"C:/harmed": "x"}), "written outside"),
    "links out": (lambda: zipped_link("../rival.py"), "link that leads outside"),
    "links to a full path": (
        lambda: tarred({"bot.py": link("/proc/self/cwd/rival.py")}),
        "link that leads outside",
    ),
    "links out by steps": (
        lambda: tarred({"a/b": link(".."), "c": link("a/b/..")}),
        "link that leads outside",
    ),
    "writes through a link": (
        lambda: tarred({"a": link("."), "a/harmed": "x"}),
        "both as a folder and as a file",
    ),
    "has a hard link out": (
        lambda: tarred({"bot.py": (tarfile.LNKTYPE, "../rival.py")}),
        "link that leads outside",
    ),
    "has a pipe": (lambda: tarred({"bot.py": (tarfile.FIFOTYPE, "")}), "special file"),
    "has a device": (lambda: tarred({"bot.py": (tarfile.CHRTYPE, "")}), "special file"),
    "is too large": (lambda: zipped({"zeros": bytes(129 << 20)}), "limit of 128 MB"),
    "lies about its size": (lying_zip, "limit of 128 MB|not a whole zip"),
    "has too many files": (
        lambda: zipped({f"{number}/": "" for number in range(5001)}),
        "limit of 5000 files",
    ),
    "is too deep": (lambda: zipped({"a/" * 40 + "bot.py": BOT}), "limit of 32 folders"),
    "is cut short": (lambda: tarred({"bot.py": BOT})[:200], "not a whole zip"),
    "is no archive": (lambda: BOT, "not a whole zip"),
    "is gzipped but no tar": (lambda: gzip.compress(BOT.encode()), "not a whole zip"),
    "is cut short in a file": (lambda: zipped({"bot.py": BOT})[:100], "not a whole zip"),
    "needs a password": (encrypted_zip, "needs a password"),
    "is empty": (lambda: zipped({}), "holds no program"),
    "holds no program": (
        lambda: zipped({"report.pdf": "x", "bot.rar": "x"}),
        "only bot.rar and report.pdf. Pack it as a zip",
    ),
}
