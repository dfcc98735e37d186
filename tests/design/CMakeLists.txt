sori_add_tests(design)
