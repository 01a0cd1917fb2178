"""Shapes the public view of a fight for people: the verdict, the timeline, the chart and the exports."""
