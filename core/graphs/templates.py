"""A small graph in two files, to download and fill in."""

EDGES = """\
source,target,weight
Ada,Ben,3
Ada,Cleo,2
Ben,Cleo,4
Ben,Dan,1
Cleo,Dan,2
Dan,Eli,1
Eli,Fay,3
Eli,Gil,2
Fay,Gil,4
Fay,Hila,1
Gil,Hila,2
"""

NODES = """\
id,hours per week,town,label
Ada,6,North,Chess
Ben,4,North,
Cleo,7,South,
Dan,3,North,
Eli,5,South,
Fay,9,South,
Gil,8,North,
Hila,10,South,Rowing
"""
