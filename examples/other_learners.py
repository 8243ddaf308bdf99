"""termsift's terms as the input of scikit-learn's boosted trees, random forest and neural network.

Usage: python examples/other_learners.py [LABELLED.csv]   (with the columns label and text)
"""

import csv
import sys
from pathlib import Path

from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier
from sklearn.model_selection import train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline

from termsift import TermVectorizer

path = sys.argv[1] if sys.argv[1:] else Path(__file__).with_name("support-messages.csv")
with open(path, newline="", encoding="utf-8") as file:
    rows = list(csv.DictReader(file))
texts, new_texts, labels, new_labels = train_test_split(
    [row["text"] for row in rows], [row["label"] for row in rows], random_state=0
)

# Trees ask whether a term is there, so they get 0 or 1. A network wants inputs of one scale.
learners = {
    "boosted trees": ("bnn", GradientBoostingClassifier(learning_rate=0.3, n_estimators=40)),
    "random forest": ("bnn", RandomForestClassifier()),
    "neural network": ("ltc", MLPClassifier((32,), learning_rate_init=0.02, tol=0.001)),
}
for name, (weighting, learner) in learners.items():
    terms = TermVectorizer(k=200, method="forward", stem="english", weighting=weighting)
    pipeline = make_pipeline(terms, learner.set_params(random_state=0)).fit(texts, labels)
    line = f"{name}: accuracy {pipeline.score(new_texts, new_labels):.3f}"
    if hasattr(learner, "feature_importances_"):
        first = learner.feature_importances_.argsort()[::-1][:5]
        line += f"; it leans on {', '.join(terms.get_feature_names_out()[first])}"
    print(line)
