sori_add_tests(engine)
