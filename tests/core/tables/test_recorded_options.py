"""An exported script reads a file with the options that were recorded, and must get the same."""

from dataclasses import asdict

import pandas as pd
import pytest

from core import tables

FILES = {
    "title and totals": "Sales\n\ntown;n;m\na;1,5;2\nb;2,5;3\nc;4;5\nTotal;8;10\n",
    "a row of units": "mass,length\n(kg),(m)\n1.5,2\n2.5,3\n3.5,7\n",
    "groups above the header": ",Men,,Women,\nAge,n,m,n,m\n20,1,2,3,4\n30,5,6,7,9\n",
    "no header": "Readings\n\n1.5,2,9\n2.5,3,4\n3.5,7,1\n",
    "rows saved as one cell": '"a;b;c"\n"1,5;2;3"\n"4;5,5;6"\n"7;8;9"\n',
    "one cell and empty columns": "a,b,c;;\n1,2,3;;\n4,5,6;;\n",
    "doubtful marks": "a;b\n1.250;1,250\n2.500;3,125\n",
    "both marks": 'a,b,c,d\n"1,5",2.5,1.250,"0,125"\n"2,5",3.5,2.500,"0,250"\n',
    "a later column shows the order": "from,to\n01/02/2024,25/02/2024\n03/04/2024,26/04/2024\n",
    "both date orders": "here,there\n25/02/2024,02/25/2024\n03/04/2024,04/03/2024\n",
    "JSON": '[{"a": 1.250, "b": "01/02/2024"}, {"a": 2, "b": "03/04/2024"}]',
}


@pytest.mark.parametrize("name", FILES)
def test_the_recorded_options_give_the_same_table(name):
    first = tables.read(FILES[name].encode())
    again = tables.read(FILES[name].encode(), **asdict(first.options))
    pd.testing.assert_frame_equal(again.frame, first.frame)
    assert again.options == first.options


def test_one_column_settles_the_date_order_of_an_earlier_one():
    table = tables.read(FILES["a later column shows the order"].encode())
    assert table.frame["from"][0] == pd.Timestamp("2024-02-01")
    assert not table.warnings
