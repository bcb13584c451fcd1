library_tests += {'workspace/test-workspace.c': [], 'workspace/test-grid.c': ['threads']}
