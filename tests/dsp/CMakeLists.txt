sori_add_tests(dsp hwy::hwy)
