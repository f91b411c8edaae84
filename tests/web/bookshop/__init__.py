"""The smallest Django project with related models. Every page that it shows is Django's own."""
