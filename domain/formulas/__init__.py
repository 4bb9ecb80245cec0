"""The small language in which a game file works out costs, yields, requirements and rolls."""
