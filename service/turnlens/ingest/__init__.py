"""Run source, analysis and store in turn: workers, receipts, uploads and watching."""
