"""What `import` and `serve --watch` share: choosing sessions, uploading, receipts."""
