raypool_test(labels raypool_labels)
