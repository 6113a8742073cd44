raypool_test(batch raypool_batch)
