sori_add_tests(bank)
