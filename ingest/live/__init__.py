"""Live channels: messages arrive one at a time and are judged as they come."""
