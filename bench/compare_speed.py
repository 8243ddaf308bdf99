"""`termsift compare`: the whole study, and the default comparison on 20 Newsgroups."""

from bench import corpora
from bench.measure import TERMSIFT, check, measure, measure_peer, show, show_heading


def run() -> bool:
    reuters, news = corpora.public("reuters21578.tar.gz"), corpora.newsgroups_csv(times=1)
    fuel = corpora.fuel_csv()
    study = ("--protocol", "neu2012", "--method", "study")

    show_heading()
    call = show("scikit-learn, mutual_info_classif on one topic", measure_peer("information", fuel))
    ours = show("compare, the study", measure(TERMSIFT, "compare", reuters, *study, runs=3))
    vectorise = show("scikit-learn, vectorising 20 Newsgroups", measure_peer("vectorise", news))
    default = show("compare, 20 Newsgroups", measure(TERMSIFT, "compare", news, runs=3))

    print()
    met = [
        check("studies in the time of one call", call.seconds / ours.seconds, 2),
        check("studies in 1 GB", 1000 / ours.megabytes, 1),
        check("comparisons in five vectorisations", 5 * vectorise.seconds / default.seconds, 1),
    ]
    return all(met)
