"""The benchmark's search in Google's adanet 0.9.0. It runs in that library's own Python.

Arguments: a .npz file of digits, then the iterations, width, steps and batch size.
It prints the seconds that the search took, and the share of the test digits that it gets right.
"""

import sys
import tempfile
import time

sys.path.pop(0)  # this folder has an adanet.py of its own

import adanet
import numpy as np
import tensorflow.compat.v1 as tf

DIGITS = dict(np.load(sys.argv[1]))
ITERATIONS, WIDTH, STEPS, BATCH_SIZE = map(int, sys.argv[2:])
LEARNING_RATE = 0.003


class Dense(adanet.subnetwork.Builder):
    def __init__(self, depth):
        self.depth = depth

    @property
    def name(self):
        return f"depth_{self.depth}"

    def build_subnetwork(
        self, features, logits_dimension, training, iteration_step, summary, previous_ensemble=None
    ):
        hidden = features["x"]
        for _ in range(self.depth):
            hidden = tf.layers.dense(hidden, WIDTH, tf.nn.relu)
        logits = tf.layers.dense(hidden, logits_dimension)
        return adanet.Subnetwork(hidden, logits, self.depth**0.5, shared=self.depth)

    def build_subnetwork_train_op(
        self, subnetwork, loss, var_list, labels, iteration_step, summary, previous_ensemble
    ):
        return tf.train.AdamOptimizer(LEARNING_RATE).minimize(loss, var_list=var_list)


class SameOrDeeper(adanet.subnetwork.Generator):
    def generate_candidates(
        self, previous_ensemble, iteration_number, previous_ensemble_reports, all_reports
    ):
        depth = previous_ensemble.subnetworks[-1].shared if previous_ensemble else 1
        return [Dense(depth), Dense(depth + 1)]


def digits(part):
    pixels, labels = DIGITS[f"X_{part}"].astype(np.float32) / 255, DIGITS[f"y_{part}"]
    return tf.data.Dataset.from_tensor_slices(({"x": pixels}, labels))


with tempfile.TemporaryDirectory() as folder:
    one_thread = tf.ConfigProto(intra_op_parallelism_threads=1, inter_op_parallelism_threads=1)
    estimator = adanet.Estimator(
        tf.estimator.MultiClassHead(10),
        SameOrDeeper(),
        max_iteration_steps=STEPS,
        config=tf.estimator.RunConfig(folder, tf_random_seed=0, session_config=one_thread),
    )
    start = time.process_time()
    estimator.train(
        lambda: digits("train").shuffle(4000).repeat().batch(BATCH_SIZE),
        max_steps=ITERATIONS * STEPS,
    )
    seconds = time.process_time() - start
    print(seconds, estimator.evaluate(lambda: digits("test").batch(1000))["accuracy"])
