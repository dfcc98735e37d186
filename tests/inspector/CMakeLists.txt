sori_add_tests(inspector)
