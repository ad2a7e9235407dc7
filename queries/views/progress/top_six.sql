-- Which groups make up the top six of each studied unit? A tie for the last place admits all who share it.
-- source: Kryshtafovych, Fidelis and Moult 2009, Server Performance
-- grain: experiment, unit, group_code
-- version: 1

select * exclude (is_top_six)
from group_bests
where is_top_six
