"""One small reader per dice dialect; `linking` decides which applies and whose roll it is."""
