"""The tokenizers and the options that shape terms, against Python."""

import random
import unicodedata
from collections import Counter

import count_format
import oracle_terms
import pytest
import snowballstemmer
from support import DEMO, run, select, write_csv, write_jsonl

TOKENIZERS = ["words", "words-1", "letters", "whitespace"]
PIECES = [
    *"abeiZQ019'''’’    \t\n.,-_<=\0\1\x1f\x7f\x85\xa0\u2028\u3000",
    *"éÉßẞİıǅŉΣςΐᾳЖжאبـ٣कि़्ষো௧ொཀཱི한가ㄱㅏ\u1100\u1161\u11a7\u11a8",
    *"今天是々〇かカｶﾞーกำ่๓ລកាကိ𠀀ﬁ½²Ⅻ㎏㍿ﷺＡ＇𝐀𐐀😀´",
    *"\u0301\u0308\u0323\u0327\u0338\u0345\u3099\u20e3",
    *"\xad\u034f\u200b\u200c\u200d\ufe0f\ufeff\U000e0100",
    *'#@+:;)(DP/^3&*"×÷ÿאָ״׳ىةی©🏽🇩🇪❤',
    *["l'", "qu’", "dell'", ":-)", "<3", "-_-", "c++", "2.7", "👨‍👩‍👧", "1️⃣", "배송"],
    *["don't", "The quick brown fox's 2nd jump, o'er it ", " " * 17, "x" * 31],
]


def random_texts(seed, count, pieces=PIECES, gap=""):
    rng = random.Random(seed)
    return [
        gap.join(rng.choices(rng.sample(pieces, rng.choice([3, 8, 20])), k=rng.randrange(30)))
        for _ in range(count)
    ]


def found_in(tmp_path, path, *options, env=None):
    """Each class's terms, with their token counts."""
    run("count", path, "-o", tmp_path / "counts", *options, env=env)
    classes = count_format.read(tmp_path / "counts").classes
    return {int(name): {t: n for t, (_, n) in own.items()} for name, (_, own) in classes.items()}


def check(tmp_path, texts, options, env=None, **settings):
    path = write_jsonl(tmp_path / "texts.jsonl", enumerate(texts))
    found = found_in(tmp_path, path, *options, env=env)
    for i, text in enumerate(texts):
        assert found[i] == Counter(oracle_terms.terms(text, **settings)), ascii(text[:200])


def terms_of(tmp_path, text, *options):
    return set(found_in(tmp_path, write_jsonl(tmp_path / "one.jsonl", [(0, text)]), *options)[0])


@pytest.mark.parametrize("simd", ["", "avx2", "scalar"])
@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_random_text(tmp_path, tokenizer, simd):
    texts = random_texts(simd, 3000)
    texts.append(" ".join(texts[:500]))
    env = {"TERMSIFT_SIMD": simd} if simd else None
    check(tmp_path, texts, ["--tokenizer", tokenizer], env, tokenizer=tokenizer)


@pytest.mark.slow
@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_every_code_point(tmp_path, tokenizer):
    run("count", DEMO, "-o", tmp_path / "counts")
    theirs = count_format.read(tmp_path / "counts").settings.unicode_version
    if int(theirs.split(".")[0]) < int(unicodedata.unidata_version.split(".")[0]):
        pytest.skip("Python knows characters that utf8proc does not")
    known = [c for c in map(chr, range(0x110000)) if unicodedata.category(c) not in "Cn Cs Co"]
    known += "\ue000\U0010fffd\uffff"
    # Between letters a separator, a letter, a mark and an unspaced letter all differ; after an
    # apostrophe, so does a digit.
    samples = [f"a{c}b" if unicodedata.category(c) == "Lo" else f"a{c}b'{c} {c}" for c in known]
    samples += [d for c in known if (d := unicodedata.normalize("NFD", c)) != c]
    texts = [" ".join(samples[i : i + 100]) for i in range(0, len(samples), 100)]
    check(tmp_path, texts, ["--tokenizer", tokenizer], tokenizer=tokenizer)


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_invalid_bytes_separate(tmp_path, tokenizer):
    pieces = [b"\x80", b"\xc0\xaf", b"\xc3", b"\xe0\x80\x80", b"\xe4\xbb", b"\xed\xa0\x80"]
    pieces += [b"\xf0\x9f\x98", b"\xf4\x90\x80\x80", b"\xff", *map(str.encode, "ab'é今 \u0301")]
    rng = random.Random(1)
    texts = [b"".join(rng.choices(pieces, k=rng.randrange(12))) for _ in range(1000)]
    path = tmp_path / "bytes.tsv"
    path.write_bytes(b"label\ttext\n" + b"".join(b"%d\t%s\n" % row for row in enumerate(texts)))
    found = found_in(tmp_path, path, "--tokenizer", tokenizer)
    for i, text in enumerate(texts):
        assert found[i] == Counter(
            oracle_terms.terms(text.decode(errors="surrogateescape"), tokenizer)
        )


@pytest.mark.parametrize("simd", ["", "avx2", "scalar"])
def test_one_odd_character_anywhere_in_a_long_alphabetic_text(tmp_path, simd):
    odd = [b"\x80", b"\xbf" * 300, b"\xd0", *map(str.encode, "\u0301’٣İ今😀")]
    plain = ("Ёж l'été «한글» ab— " * 12).encode()
    texts = [plain + b" " + plain[:at] + one + plain[at:] for one in odd for at in range(300)]
    path = tmp_path / "bytes.tsv"
    path.write_bytes(b"label\ttext\n" + b"".join(b"%d\t%s\n" % row for row in enumerate(texts)))
    env = {"TERMSIFT_SIMD": simd}
    found = found_in(tmp_path, path, env=env)
    decoded = [text.decode(errors="surrogateescape") for text in texts]
    assert found == {i: Counter(oracle_terms.terms(text)) for i, text in enumerate(decoded)}
    invalid = sum("\udc80" <= c <= "\udcff" for text in decoded for c in text)
    assert f"{invalid:,} bytes" in run("count", path, "-o", tmp_path / "counts", env=env).stderr


@pytest.mark.parametrize("tokenizer", TOKENIZERS)
def test_long_runs(tmp_path, tokenizer):
    texts = [
        f"{' ' * start}a {letter * size} b"
        for letter in "xж今"
        for size in (*range(1, 40), 85, 86, 127, 128, 255, 256, 5000)
        for start in (0, 2030)
    ]
    texts += ["a" + "\u0301" * 100_000 + " b", "ﷺ" * 2000, "Ⱥ" * 127, "Ⱥ" * 85, "1'" * 5000]
    check(tmp_path, texts, ["--tokenizer", tokenizer, "--ngrams", 2], tokenizer=tokenizer, ngrams=2)


def test_long_runs_are_counted(tmp_path):
    path = write_jsonl(tmp_path / "long.jsonl", [("A", f"a {'x' * 256} {'y' * 300}")])
    assert "2 runs" in run("count", path, "-o", tmp_path / "counts").stderr


@pytest.mark.parametrize(
    "text, expected",
    [
        ("आधुनिक मानक हिन्दी", "आधुनिक मानक हिन्दी"),
        ("今天 是 个 阴天", "今 天 今天 是 个 阴 阴天"),
        ("今天是个阴天", "今 天 是 个 阴 今天 天是 是个 个阴 阴天"),
        ("Don’t 'quote' 80's l'été", "don't quote 80 s l été"),
        ("aujourd'hui qu’il dell'arte o'clock c'mon", "aujourd'hui qu il dell arte o'clock c'mon"),
        ("I ❤️ it😍😍 👍🏽 👨‍👩‍👧 🇩🇪🇫🇷 1️⃣2️⃣ Acme™ ©", "i ❤ it 😍 👍🏽 👨‍👩‍👧 🇩🇪 🇫🇷 1⃣ 2⃣ acme"),
        ("great:))) :-( ;) :p :D <3 ^_^ :/", "great :) :-( ;) :P :D <3 ^_^ :/"),
        ("http://a.b/#c for(;;) x=(-1) Re:D x<3 see:(a)", "http a b c for x 1 re d 3 see"),
        ("#Sale#now @corner_shop me@home #1 &#x27;", "#sale #now @corner_shop me home 1 x27"),
        ("C/C++, C# and c++17; a+b", "c c++ c# and 17 a b"),
        ("v2.7.1 for $1,500 at 9:30. 2, 3", "v2.7.1 for 1,500 at 9:30 2 3"),
        ("جَمِيل جمـــيل أسوأ مدرسة علی ١٢", "جميل اسوا مدرسه علي 12"),
        ('שָׁלוֹם שלום צה"ל צה״ל', "שלום צהל"),
        ("καλός ΚΑΛΟΣ İade", "καλοσ iade"),
        ("배송이 iPhone을 꽃", "배송이 배 송 이 배송 송이 iphone을 iphone 을 꽃"),
        ("'배송'이 'git'을", "배송'이 배 송 배송 이 git'을 git 을"),
        ("#東京 の #话题#正文", "#東京 の #话题 正 文 正文"),
        ("Straße ＡＢ１ co\xadop a\u200bb", "strasse ab1 coop a b"),
    ],
)
def test_examples(tmp_path, text, expected):
    assert terms_of(tmp_path, text) == set(expected.split())


@pytest.mark.parametrize("ngrams, min_length", [(1, 1), (1, 3), (2, 1), (3, 1), (3, 2), (5, 1)])
def test_options_together(tmp_path, ngrams, min_length):
    words = "the of a I running runs Run ponies is being été 今 天 是 个 今天 的 . x1"
    pieces = [word + gap for gap in ("", " ") for word in words.split()]
    (tmp_path / "stop").write_text("The\nof\nbeing\n的\n今天\n")
    options = ["--ngrams", ngrams, "--min-length", min_length, "--stem", "english"]
    check(
        tmp_path,
        random_texts(ngrams, 150, pieces),
        [*options, "--stopwords", tmp_path / "stop"],
        ngrams=ngrams,
        min_length=min_length,
        stem=snowballstemmer.stemmer("english").stemWord,
        stopwords={"the", "of", "being", "的", "今天"},
    )


@pytest.mark.parametrize(
    "language, text",
    [
        ("english", "connected connection's generously ponies running"),
        ("porter", "generously ponies s running"),
        ("German", "Häuser aufeinanderfolgenden Straßen"),
        ("french", "continuellement chevaux élevées"),
        ("russian", "Основания красивыми книгами"),
    ],
)
def test_stemming(tmp_path, language, text):
    stem = snowballstemmer.stemmer(language.lower()).stemWord
    check(tmp_path, [text], ["--stem", language], stem=stem)


@pytest.mark.parametrize("language", ["elvish", "zh"])
def test_unknown_language_lists_the_known(language):
    assert "english" in run("select", DEMO, "--stem", language, status=2).stderr


def test_a_stemmer_may_be_named_by_its_code(tmp_path):
    assert terms_of(tmp_path, "running", "--stem", "en") == {"run"}
    assert count_format.read(tmp_path / "counts").settings.stem == "english"


def test_smart_list(tmp_path):
    assert terms_of(tmp_path, "The coffee isn’t a zero", "--stopwords", "smart") == {"coffee"}
    stored = count_format.read(tmp_path / "counts").settings.stopwords
    assert stored == sorted(set(stored)) and len(stored) == 570


def test_stop_list_file(tmp_path):
    stop = tmp_path / "stop"
    stop.write_bytes("\ufeff# kept\r\nONE | also\r\n\r\n two,three  Don’t\re-mail\n".encode())
    text = "one two three don't kept also e-mail"
    assert terms_of(tmp_path, text, "--stopwords", stop) == {"kept", "also", "e", "mail"}
    assert "'e-mail'" in run("select", DEMO, "--stopwords", stop).stderr
    assert terms_of(tmp_path, text, "--stopwords", stop, "--tokenizer", "letters") == {
        "kept",
        "also",
    }
    stop.write_text("# note\n#tag\n,\n|\nThe\n")
    options = ["--stopwords", stop, "--tokenizer", "whitespace"]
    assert terms_of(tmp_path, "note #tag , | The the", *options) == {"note", "the"}
    assert "missing" in run("select", DEMO, "--stopwords", tmp_path / "missing", status=1).stderr


@pytest.mark.parametrize(
    "what, text, expected",
    [
        ("html", '<p class="x">one</p>two<br/>three', "one two three"),
        ("html", "a<!-- <b> no -->b<SCRIPT>if (x<y) no</script >c<style>no</style>", "a b c"),
        ("html", "caf&eacute; &#x41;&#66; &lt;i&gt; x&nbsp;y R&D", "café ab i x y r d"),
        ("html", "1 < 2 and 3 > x <me@home.org> <b", "1 2 and 3 x me home org b"),
        ("html", "<!DOCTYPE html><?xml version='1'?>a<!-- never closed", "a"),
        ("html", "<a title=\"x > y\" href='z'>link</a> <i don't>it's</i>", "link it's"),
        ("urls", "see https://a.org/b?c=d#e and WWW.f.com/g, not h.i", "see and not h i"),
        ("urls", "<http://a.org/é>b http://c.cn今 awww.d", "b 今 awww d"),
        ("urls", "«http://a.org»b http://c.org\xa0d", "b d"),
        ("html,urls", "http://a.org&nbsp;for <a href='http://b'>more</a>", "for more"),
        ("emails", "to a.b+c@d-e.org. Not @f or g@h", "to not @f or g h"),
        ("emails", "an\xa0müller@bücher.de josé@a.es 今b@c.cn天", "an 今 天"),
        ("html,urls,emails", "<b>a</b> b&#64;c.org ftp://d@e.org/f", "a"),
    ],
)
def test_strip(tmp_path, what, text, expected):
    assert terms_of(tmp_path, text, "--strip", what) == set(expected.split())


def test_strip_takes_any_text(tmp_path):
    marks = "< > </ <a <!-- --> <script> </script> & &# &#x ; @ . :// www. a 9 é 今 \" ' ="
    pieces = marks.split()
    texts = random_texts(0, 2000, pieces) + [piece * 50_000 for piece in pieces + ['<a b="']]
    path = write_jsonl(tmp_path / "texts.jsonl", enumerate(texts))
    assert len(found_in(tmp_path, path, "--strip", "html,urls,emails")) == len(texts)


def test_a_stop_list_without_words_gets_a_warning(tmp_path):
    corpus = tmp_path / "corpus.csv"
    corpus.write_text("label,text\nA,xx\nB,yy\n")
    for text, is_empty in [("", True), ("# only a comment\n", True), ("zz\n", False)]:
        (tmp_path / "stop.txt").write_text(text)
        said = run("select", corpus, "--stopwords", tmp_path / "stop.txt").stderr
        assert ("stop.txt lists no words" in said) == is_empty


def test_stopword_adds_to_the_list(tmp_path):
    path = write_csv(tmp_path / "d.csv", [("A", "the Straße fox runs"), ("B", "zebra")])
    options = ("--class", "A", "--stopword", "STRASSE", "--stopword", "fox")
    assert {row["term"] for row in select(path, *options)} == {"the", "runs"}
    assert {row["term"] for row in select(path, *options, "--stopwords", "smart")} == {"runs"}
