from pnp.export.csv_table import csv_table


def test_formulas_stay_text_and_numbers_stay_numbers():
    table = csv_table(["=name", "n"], [["-1+A1", "-1.5e-05"], ["@x", -2]])
    assert table.splitlines() == [b"'=name,n", b"'-1+A1,-1.5e-05", b"'@x,-2"]


def test_other_letters_come_with_the_mark_that_excel_needs():
    assert csv_table(["name"], [["Épée"]]) == "name\r\nÉpée\r\n".encode("utf-8-sig")
