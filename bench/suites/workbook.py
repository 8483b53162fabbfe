"""Writes a workbook, and takes it to the count, mean and variance of its column x."""


def write(file, rows):
    import datetime
    import os
    import random

    from openpyxl import Workbook

    draw = random.Random(1)
    book = Workbook(write_only=True)
    sheet = book.create_sheet("Data")
    sheet.append(["id", "day", "site", "x", "y", "count"])
    for row in range(rows):
        day = datetime.date(2024, 1, 1) + datetime.timedelta(row // 100)
        site = draw.choice(["north", "south", "east", "west"])
        sheet.append([row + 1, day, site, round(draw.gauss(50, 10), 2), draw.gauss(0, 1), draw.randrange(100)])
    book.save(f"{file}.part")
    os.replace(f"{file}.part", file)


def with_openpyxl(file):
    import pandas as pd

    return pd.read_excel(file, usecols=["x"], engine="openpyxl")["x"].agg(["count", "mean", "var"]).tolist()
