"""The tokenizers, from docs/reference/terms.md as regular expressions, apart from the C."""

import unicodedata
from functools import cache

import regex

compiled = cache(regex.compile)  # its own cache takes longer than most matches

SCRIPTS = "".join(
    rf"\p{{scx={name}}}"
    for name in ("Han", "Hiragana", "Katakana", "Thai", "Lao", "Khmer", "Myanmar")
)
UNSPACED = rf"[[\p{{L}}\p{{Nl}}]&&[{SCRIPTS}]--[\u02bc]]"
LETTER = rf"[\p{{L}}--{UNSPACED}]\p{{M}}*"
DIGIT = rf"[\p{{N}}--{UNSPACED}]\p{{M}}*"
WORD = regex.compile(
    rf"(?V1)(?P<unspaced>{UNSPACED}\p{{M}}*)|(?:{LETTER}(?:'(?={LETTER}))?|{DIGIT})+"
)
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")


@cache
def fold(text):
    """The NFKC_Casefold of one character."""
    if text == "\u200b":
        return " "
    folded = INVISIBLE.sub("", unicodedata.normalize("NFKC", text).casefold())
    folded = unicodedata.normalize("NFKC", folded)
    return text if folded == text else "".join(map(fold, folded))


def split_folded(text, tokenizer):
    """Pairs of a word and whether it adjoins the one before. A lone surrogate is a bad byte."""
    text = compiled(r"\p{Cs}").sub(" ", text)
    if tokenizer == "whitespace":
        return [(word, False) for word in compiled(r"[^\p{White_Space}\0-\x1f]+").findall(text)]
    if tokenizer == "letters":
        text = "".join(map(str.lower, unicodedata.normalize("NFC", text)))
        text = compiled(r"[^\p{L}\p{White_Space}]").sub("", text)
        return [(word, False) for word in compiled(r"\p{L}+").findall(text)]
    text = unicodedata.normalize("NFC", "".join(map(fold, text))).replace("’", "'")
    words, end = [], None
    for match in WORD.finditer(text):
        words.append((match[0], bool(match["unspaced"]) and match.start() == end))
        end = match.end() if match["unspaced"] else None
    return words


PICTOGRAPH = regex.compile(r"[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Regional_Indicator}]")


@cache
def stays_whole(c):
    parts = unicodedata.normalize("NFKD", c)
    return bool(compiled(f"(?V1){UNSPACED}").search(parts) and compiled(r"\P{M}").search(parts[1:]))


@cache
def stand_in(c):
    """A character of the same kind, so that the expression below can name the kinds."""
    if c.isascii() or c in "\u200d\u20e3\ufe0e\ufe0f״":
        return c
    if "\U000e0020" <= c <= "\U000e007f":
        return "\U000e0020"
    if compiled(r"\p{Emoji_Modifier}").match(c):
        return "🏻"
    if PICTOGRAPH.match(c):
        return "🇦" if compiled(r"\p{RI}").match(c) else "©" if c < "\u2190" else "😀"
    if stays_whole(c):
        return "今"
    first = unicodedata.normalize("NFC", fold(c))[:1]
    if not first:
        return "\u0301" if compiled(r"\p{M}").match(c) else "\xad"
    if c == "׳" or first in "'’":
        return "’"
    kinds = {UNSPACED: "今", r"\p{L}": "ж", r"\p{N}": "٣", r"\p{M}": "\u0301"}
    kind = next((kinds[name] for name in kinds if compiled(f"(?V1){name}").match(first)), "«")
    if kind == "ж" and compiled("[À-ÆÈ-Üà-æè-üŒœ]").match(c):
        return "é"
    return "א" if kind == "ж" and "\u0591" <= c <= "ת" else kind


L, D = "[a-zA-Zжéא]", "[0-9٣]"
M, HIDDEN = "[\u0301\ufe0e\ufe0f]", "[\xad\u200d\U000e0020]"
TAIL = f"(?:{HIDDEN}*{M})*"
ELIDED = """c d j l m n s t v qu jusqu lorsqu puisqu quoiqu un gl all dall dell nell sull coll agl
    dagl degl negl sugl quest quell nessun anch com cos dov senz tutt"""
UNIT = rf"""א{TAIL}(?:{HIDDEN}*["״](?=א))? | {L}{TAIL} | {D}{TAIL}(?:{HIDDEN}*[.,:](?={D}))?"""
JOIN = rf"(?<={L}(?:{M}|{HIDDEN})*){HIDDEN}*['’](?={L})"
MODIFIERS = "(?:\u200d😀|\u200d🏻|[🏻\ufe0e\ufe0f\U000e0020])*"
SPELLING = regex.compile(
    rf"""(?x)
    (?P<word> (?i:{"|".join(ELIDED.split())}) {HIDDEN}*['’](?=[aeiouyhAEIOUYHé])
      | (?>(?:{UNIT}) (?:(?:{JOIN}|{HIDDEN}*) (?:{UNIT}))*)
        (?: {HIDDEN}*\u20e3 | (?<=[a-zA-Z])\+\+(?![+a-zA-Z]) )? )
    | (?P<unspaced> 今(?:{M}|{HIDDEN}|\u20e3)*)
    | (?:[😀🏻]|©(?=\ufe0f)){MODIFIERS} | 🇦🇦? | [#*]\ufe0f?\u20e3"""
)
TAG = rf"(?<![&/#@_])[#@](?:{D}|_)*{L}(?:{HIDDEN}*(?:{L}|{D}|{M}|[_\u20e3]))*"
NEXT_TAG, FIRST_TAG = regex.compile(TAG), regex.compile(TAG.replace("ж", "ж今"))
SHARP = regex.compile("[a-zA-Z]#(?![#a-zA-Z0-9])")
FREE = r"(?:^|(?<=[\0- .,!?]|\P{ASCII}))"
EMOTICON = regex.compile(
    rf"""(?x)(?>
      (?:{FREE}|(?<=[a-zA-Z]{{2}})) (?:<3|</3|\^_\^|\^\^|-_-|;_;)
    | {FREE} (?: [:;=][-']?(?:\)++|\(++|[Dd]++|[Pp]) | :[-']?[Oo/|*] )
    | (?<=[a-zA-Z0-9)"]) [:;][-']?(?:\)++|\(++)
    ) (?=\Z|[\0- \u2000-\ud7ff\ue000-\U0010ffff\udce2-\udcff]|[.,!?:;)"'<](?![0-9]))"""
)


def spellings(text):
    """Pairs of a word as it is written, and whether it is glued to the one before."""
    return [pair for run in text.split(" ") for pair in spellings_in_run(run)]


@cache
def spellings_in_run(text):
    kinds = "".join(map(stand_in, text))
    found, at, word_end, unspaced_end, tag_end = [], 0, None, None, None
    while at < len(text):
        match = SPELLING.match(kinds, at)
        is_word, is_unspaced = match.group("word", "unspaced") if match else (None, None)
        pattern = NEXT_TAG if at == tag_end else FIRST_TAG
        tag = not match and at != word_end and pattern.match(kinds, at)
        match = match or tag or EMOTICON.match(text, at)
        if not match:
            at += 1
            continue
        end = match.end() + bool(SHARP.match(text, at))
        found.append((text[at:end], bool(is_unspaced) and at == unspaced_end))
        at, word_end, unspaced_end, tag_end = end, is_word and end, is_unspaced and end, tag and end
    return found


ARABIC = str.maketrans("ٱىیةەک٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹’׳", "اييههك" + "0123456789" * 2 + "''")


def fold_part(text):
    text = "".join(unicodedata.normalize("NFD", fold(c)) for c in text)
    text = compiled('[\u064b-\u065f\u0670\u0640\u0591-\u05c7״" ]').sub("", text)
    text = unicodedata.normalize("NFD", text)
    text = compiled("(?<=[\u0370-\u03ff])[\u0300-\u036f]+|(?<=i)\u0307+").sub("", text)
    return unicodedata.normalize("NFC", text.translate(ARABIC))


@cache
def word_of(spelling, language=None):
    if len(spelling.encode()) > 255:
        return ""
    if spelling[0] in ":;=<":
        return compiled(r"(?<=.)(.)\1+$").sub(r"\1", spelling).upper()
    if PICTOGRAPH.match(spelling):
        return compiled("[\ufe0e\ufe0f]").sub("", spelling)
    if language == "turkish":
        spelling = compiled("I(?![\u0300-\u033f])").sub("ı", spelling)
    whole = "".join(c for c in spelling if stays_whole(c))
    parts = compiled(f"([{whole}])").split(spelling) if whole else [spelling]
    word = "".join(part if i % 2 else fold_part(part) for i, part in enumerate(parts))
    return word.removesuffix("'")


@cache
def hangul_pieces(word):
    if not compiled("[가-힣]").search(word):
        return []
    pieces = [
        piece.strip("'") for piece in compiled("[가-힣]|[^가-힣]+").findall(word) if piece != "'"
    ]
    pieces += compiled("[가-힣]{2}").findall(word, overlapped=True)
    return [] if word[0] in "#@" else [piece for piece in pieces if piece != word]


def split(text, tokenizer, language=None):
    if tokenizer != "words":
        return split_folded(text, tokenizer)
    return [(word_of(spelling, language), is_glued) for spelling, is_glued in spellings(text)]


def terms(text, tokenizer="words", min_length=1, ngrams=1, stem=None, stopwords=(), language=None):
    def is_kept(word):
        return len(word) >= min_length and len(word.encode()) <= 255 and word not in stopwords

    result, kept, previous = [], [], ""
    for word, adjoins in split(text, tokenizer, language):
        if adjoins and word and previous and is_kept(previous + word):
            result.append(previous + word)
        if is_kept(word):
            kept.append(("" if adjoins and is_kept(previous) else " ", stem and stem(word) or word))
            result += filter(is_kept, hangul_pieces(word) if tokenizer == "words" else [])
        previous = word
    result += [word for _, word in kept]
    for n in range(2, ngrams + 1):
        for start in range(len(kept) - n + 1):
            (_, first), *rest = kept[start : start + n]
            if n > 2 or rest[0][0]:
                result.append(first + "".join(gap + word for gap, word in rest))
    return result
