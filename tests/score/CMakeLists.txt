sori_add_tests(score)
