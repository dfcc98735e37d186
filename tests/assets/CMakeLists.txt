sori_add_tests(assets)
